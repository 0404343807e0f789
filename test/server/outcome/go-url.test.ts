import { expect, it } from 'vitest';
import { parseGoUrl } from '../../../server/src/outcome/go-url';

it.each([
  ['https://example.com/a?b#c', 'example.com', '/a'],
  ['https://someone@example.com:80/a', 'example.com:80', '/a'],
  ['http://[::1]/a', '[::1]', '/a'],
  ['https://example.com/a b)', 'example.com', '/a b)'],
  ['http:example.com', '', ''],
])('reads %j', (url, host, path) => {
  expect(parseGoUrl(url)).toEqual({ host, path });
});

it.each([
  'https://example.com:port/a',
  'https://example .com/a',
  'https://some one@example.com',
  'https://example.com/100%',
  'https://example.com/a#100%',
  'https://example.com/a\tb',
  'http is: a protocol',
])('refuses %j', (url) => {
  expect(parseGoUrl(url)).toBeUndefined();
});
