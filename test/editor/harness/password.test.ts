import { expect, it, onTestFinished } from 'vitest';
import { startCodeServer } from '../../../scripts/editor/code-server';

it('lets only the password into a code-server that has one', async () => {
  const server = await startCodeServer({ password: 'the-right-one' });
  onTestFinished(server.stop);
  const url = server.windowUrl(undefined, {});
  const statusAfterLogin = async (password: string) => {
    const body = new URLSearchParams({ password });
    const login = await fetch(new URL('/login', url), { method: 'POST', body, redirect: 'manual' });
    const cookie = login.headers.get('set-cookie')?.split(';')[0] ?? '';
    return (await fetch(url, { headers: { cookie }, redirect: 'manual' })).status;
  };
  expect([await statusAfterLogin('a-wrong-one'), await statusAfterLogin('the-right-one')]).toEqual([302, 200]);
});
