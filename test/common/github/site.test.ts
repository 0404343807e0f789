import { describe, expect, test } from 'vitest';
import { environmentToken, issueUrl, resolveSite } from '../../../common/github/site';

const SERVER = 'https://ghe.example.com';
const SERVER_API = `${SERVER}/api/v3`;
const TENANT = 'https://tenant.ghe.com';
const TENANT_API = 'https://api.tenant.ghe.com';
const CLOUD_API = 'https://api.github.com';
const MOCK = 'http://127.0.0.1:8080';

describe('the site', () => {
  test.for<[string | undefined, NodeJS.ProcessEnv, string, string]>([
    [undefined, {}, CLOUD_API, 'github.com'],
    [' ', { GITHUB_API_URL: '' }, CLOUD_API, 'github.com'],
    ['https://GitHub.com/', {}, CLOUD_API, 'github.com'],
    [`${SERVER}/`, { GITHUB_API_URL: 'malformed' }, SERVER_API, 'ghe.example.com'],
    [SERVER_API, {}, SERVER_API, 'ghe.example.com'],
    [TENANT, {}, TENANT_API, 'tenant.ghe.com'],
    ['', { GITHUB_API_URL: `${CLOUD_API}/` }, CLOUD_API, 'github.com'],
    ['', { GITHUB_API_URL: `${SERVER}:8443/api/v3` }, `${SERVER}:8443/api/v3`, 'ghe.example.com:8443'],
    ['', { GITHUB_API_URL: TENANT_API }, TENANT_API, 'tenant.ghe.com'],
    ['', { GITHUB_API_URL: MOCK }, MOCK, 'github.com'],
    ['', { GITHUB_API_URL: MOCK, GITHUB_SERVER_URL: SERVER }, MOCK, 'ghe.example.com'],
  ])('for the setting %j and %j is %s', ([setting, env, apiUrl, host]) => {
    expect(resolveSite(setting, env)).toEqual({ apiUrl, host });
  });

  test.for<[string, NodeJS.ProcessEnv, RegExp]>([
    ['ghe.example.com', {}, /setting is not a URL/],
    ['ftp://ghe.example.com', {}, /setting is not a URL/],
    ['http://ghe.example.com', {}, /setting uses plain http/],
    [`${SERVER}/team/project`, {}, /without a path/],
    ['https://me:secret@ghe.example.com', {}, /^(?!.*secret).*password/],
    ['', { GITHUB_API_URL: 'http://127.0.0.1.example.com' }, /GITHUB_API_URL uses plain http/],
    ['', { GITHUB_API_URL: MOCK, GITHUB_SERVER_URL: '::' }, /GITHUB_SERVER_URL is not a URL/],
  ])('is refused for the setting %j and %j', ([setting, env, cause]) => {
    expect(() => resolveSite(setting, env)).toThrow(cause);
  });

  test('gives an issue its web address', () => {
    expect(issueUrl('ghe.example.com', { repository: 'a/b.js', number: 3 })).toBe(`${SERVER}/a/b.js/issues/3`);
  });
});

describe("the environment's token", () => {
  test.for<[string, NodeJS.ProcessEnv, string | undefined]>([
    ['', { GH_TOKEN: 'gh', GITHUB_TOKEN: 'github' }, 'gh'],
    ['', { GH_TOKEN: '', GITHUB_TOKEN: 'github' }, 'github'],
    [TENANT, { GH_TOKEN: 'gh', GH_ENTERPRISE_TOKEN: 'enterprise' }, 'gh'],
    ['', { GH_TOKEN: 'gh', GITHUB_API_URL: `${MOCK}/` }, 'gh'],
    [SERVER, { GITHUB_TOKEN: 'github', GITHUB_API_URL: SERVER_API }, 'github'],
    [SERVER, { GH_TOKEN: 'gh', GITHUB_ENTERPRISE_TOKEN: 'enterprise' }, 'enterprise'],
    [SERVER, { GH_TOKEN: 'gh' }, undefined],
    ['https://github.com.example.com', { GH_TOKEN: 'gh' }, undefined],
    ['https://github.com', { GH_TOKEN: 'gh', GITHUB_API_URL: SERVER_API }, undefined],
    [TENANT, { GH_TOKEN: 'gh', GITHUB_API_URL: 'malformed' }, undefined],
    ['', { GH_ENTERPRISE_TOKEN: 'enterprise' }, undefined],
    ['', { GH_ENTERPRISE_TOKEN: 'enterprise', GITHUB_API_URL: MOCK }, undefined],
  ])('for the setting %j and %j is %s', ([setting, env, token]) => {
    expect(environmentToken(resolveSite(setting, env), env)).toBe(token);
  });
});
