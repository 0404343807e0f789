import { describe, expect } from 'vitest';
import { problem } from '../../support/github/routes';
import {
  AUTHOR,
  connect,
  failureOf,
  ISSUE,
  ISSUE_PATH,
  PULL,
  PULL_PATH,
  REPOSITORY,
  test,
  TOKEN,
  valueOf,
} from './fixture';

describe('a token', () => {
  test('does not follow a redirect to another origin', async ({ github, elsewhere, signedIn }) => {
    for (const location of [elsewhere.url, elsewhere.url.replace('http:', '')]) {
      github.fault(PULL_PATH, { status: 307, headers: { location } }, { times: 1 });
      expect((await failureOf(signedIn.pull(PULL))).kind).toBe('moved');
    }
    expect(elsewhere.requests).toEqual([]);
  });

  test('does not follow a page link to another origin', async ({ github, elsewhere, signedIn }) => {
    github.fault('*', { status: 200, body: [], headers: { link: `<${elsewhere.url}/labels>; rel="next"` } });
    expect((await failureOf(signedIn.labels(REPOSITORY, 'user'))).message).toContain('not followed');
    expect(elsewhere.requests).toEqual([]);
  });

  test("sees neither another token's answers nor its ETags", async ({ github }) => {
    github.addRepository(REPOSITORY, { private: true, readers: [AUTHOR] });
    github.addUser('example-outsider', 'outsider-token');
    const tokens = [TOKEN, 'outsider-token', undefined];
    let turn = 0;
    const gateway = connect(github, () => Promise.resolve(tokens[turn++ % tokens.length]));
    const visible = async (): Promise<boolean[]> =>
      (await Promise.all(tokens.map(() => gateway.issue(ISSUE, 'user')))).map(({ ok }) => ok);
    expect(await visible()).toEqual([true, false, false]);
    expect(await visible()).toEqual([true, false, false]);
    expect(github.requests.filter(({ headers }) => 'if-none-match' in headers)).toEqual([]);
  });

  test.for([400, 401, 403, 404, 410, 422, 429, 500])(
    'is in no message when a %i echoes it',
    async (status, { github, signedIn }) => {
      github.fault(ISSUE_PATH, problem(status, `Bearer ${TOKEN}`, { errors: [`Starts with ${TOKEN.slice(0, 14)}`] }));
      expect(JSON.stringify(await failureOf(signedIn.issue(ISSUE, 'user')))).not.toContain(TOKEN.slice(6, 12));
    },
  );

  test.for(['secret\nvalue', 'secret\0value', 'secret€value'])(
    'with a character that fetch refuses is neither sent nor shown: %j',
    async (token, { github }) => {
      const failure = await failureOf(connect(github, () => Promise.resolve(token)).issue(ISSUE, 'user'));
      expect(failure.kind).toBe('unauthorized');
      expect(failure.message).not.toContain('secret');
      expect(github.requests).toEqual([]);
    },
  );

  test('is sent without the line end that a file gave it', async ({ github }) => {
    await connect(github, () => Promise.resolve(`${TOKEN}\n`)).issue(ISSUE, 'user');
    expect(github.requests[0]?.headers.authorization).toBe(`Bearer ${TOKEN}`);
  });

  test('whose source throws counts as absent', async ({ github }) => {
    const gateway = connect(github, () => {
      throw new Error('The keychain is locked.');
    });
    expect(await valueOf(gateway.issue(ISSUE, 'user'))).toMatchObject(ISSUE);
  });
});
