/** The endpoints that the product uses, answered from the store. */
import { graphql, type Query } from './graphql';
import { contentPayload, issuePayload, labelPayload, profilePayload, pullPayload, repositoryPayload } from './payloads';
import { blobPayload, pullFilePayloads } from './pull-files';
import { isPull, type Store, type StoredIssue, type StoredRepository } from './store';

export interface Call {
  method: string;
  api: string;
  path: string;
  query: Record<string, string>;
  body: unknown;
  /** The login that the token belongs to. */
  viewer: string | undefined;
}

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

const BODY_LIMIT = 65_536;
const NOT_FOUND = problem(404, 'Not Found');

export function problem(status: number, message: string, details: object = {}): Answer {
  return { status, body: { message, documentation_url: 'https://docs.github.com/rest', ...details } };
}

export function route(store: Store, call: Call): Answer {
  if (call.path === '/search/issues') return search(store, call);
  if (call.path === '/graphql') return found({ data: graphql(store, call.body as Query) });
  if (call.path === '/user') {
    return call.viewer ? found(profilePayload(call.api, call.viewer)) : problem(401, 'Requires authentication');
  }
  const [, name, id, rest = ''] = /^\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))(.*)$/.exec(call.path) ?? [];
  const repository = name ? store.findRepository(name) : store.repositories.find((known) => known.id === Number(id));
  if (!repository || !canRead(repository, call.viewer)) return NOT_FOUND;
  if (name && name.toLowerCase() !== repository.name.toLowerCase()) {
    return redirect(call, urlById(call, repository, rest, call.query));
  }
  return routeInRepository(store, call, repository, rest);
}

function routeInRepository(store: Store, call: Call, repository: StoredRepository, rest: string): Answer {
  const { api, query } = call;
  const [, collection, number] = rest.split('/');
  if (collection === 'pulls' && number && !rest.endsWith('/files'))
    return onePull(store, call, repository, Number(number));
  if (call.method !== 'GET') return NOT_FOUND;
  if (collection === 'issues' && number) return oneIssue(call, repository, Number(number));
  if (collection === 'contents') return contents(call, repository, rest.slice('/contents/'.length));
  const open = newestFirst(repository).filter(isOpen);
  const paged = <Item>(items: Item[], payload: (item: Item) => unknown): Answer => {
    const size = Math.min(Number(query.per_page ?? 30), 100);
    const page = Number(query.page ?? 1);
    const link = (to: number, relation: string): string =>
      `<${urlById(call, repository, rest, { ...query, page: String(to) })}>; rel="${relation}"`;
    const last = Math.ceil(items.length / size);
    const links = [
      ...(page > 1 ? [link(page - 1, 'prev')] : []),
      ...(page < last ? [link(page + 1, 'next'), link(last, 'last')] : []),
    ];
    const body = items.slice((page - 1) * size, page * size).map(payload);
    return { status: 200, body, headers: links.length > 0 ? { link: links.join(', ') } : {} };
  };
  if (collection === 'pulls' && number) {
    const pull = repository.issues.get(Number(number));
    return pull && isPull(pull) ? paged(pullFilePayloads(api, repository, pull), (file) => file) : NOT_FOUND;
  }
  if (rest.startsWith('/git/blobs/')) {
    const blob = blobPayload(api, repository, rest.slice('/git/blobs/'.length));
    return blob ? found(blob) : NOT_FOUND;
  }
  if (collection === 'commits' && rest.endsWith('/pulls')) {
    const pulls = newestFirst(repository)
      .filter(isPull)
      .filter(({ commits }) => commits?.includes(number ?? ''));
    return paged(pulls, (pull) => pullPayload(api, repository, pull));
  }
  switch (rest) {
    case '':
      return found(repositoryPayload(api, repository, call.viewer));
    case '/labels':
      return paged(repository.labels, (label) => labelPayload(api, label));
    case '/issues':
      return paged(open, (issue) => issuePayload(api, repository, issue));
    case '/pulls': {
      const listed = query.state === 'closed' ? newestFirst(repository).filter((it) => !isOpen(it)) : open;
      const pulls = listed.filter(isPull).filter(({ head }) => head === (query.head ?? head));
      return paged(pulls, (pull) => pullPayload(api, repository, pull));
    }
    default:
      return NOT_FOUND;
  }
}

function contents({ api }: Call, repository: StoredRepository, path: string): Answer {
  if (path in repository.files) return found(contentPayload(api, repository, path, true));
  const prefix = path === '' ? '' : `${path}/`;
  const inside = Object.keys(repository.files).filter((file) => file.startsWith(prefix));
  const entries = new Set(inside.map((file) => prefix + (file.slice(prefix.length).split('/')[0] ?? '')));
  return entries.size === 0 ? NOT_FOUND : found([...entries].map((entry) => contentPayload(api, repository, entry)));
}

function oneIssue(call: Call, repository: StoredRepository, number: number): Answer {
  const issue = repository.issues.get(number);
  if (issue) return found(issuePayload(call.api, repository, issue));
  const fate = repository.departed.get(number);
  if (fate === undefined) return NOT_FOUND;
  if (fate === 'deleted') return problem(410, 'This issue was deleted');
  return redirect(call, `${call.api}/repos/${fate.repository}/issues/${fate.number}`);
}

function onePull(store: Store, call: Call, repository: StoredRepository, number: number): Answer {
  const pull = repository.issues.get(number);
  if (!pull || !isPull(pull)) return NOT_FOUND;
  if (call.method === 'GET') return found(pullPayload(call.api, repository, pull));
  if (call.method !== 'PATCH') return NOT_FOUND;
  if (!call.viewer) return problem(401, 'Requires authentication');
  if (call.viewer !== pull.author && !repository.writers.includes(call.viewer)) {
    return problem(403, 'Resource not accessible by personal access token');
  }
  const { body = pull.body, title = pull.title } = call.body as { body?: string; title?: string };
  if (body !== null && body.length > BODY_LIMIT)
    return invalid(`body is too long (maximum is ${BODY_LIMIT} characters)`);
  store.edit({ repository: repository.name, number }, { body, title });
  return found(pullPayload(call.api, repository, { ...pull, body, title }));
}

/** Understands `repo:`, `is:issue` and quoted words, which it looks for in titles. Like GitHub, it finds only whole words. */
function search(store: Store, call: Call): Answer {
  const terms = (call.query.q ?? '').toLowerCase().split(' ');
  const repository = store.findRepository(terms.find((term) => term.startsWith('repo:'))?.slice('repo:'.length) ?? '');
  if (!repository || !canRead(repository, call.viewer)) return invalid('The listed repositories cannot be searched.');
  const words = terms.filter((term) => term.startsWith('"')).map((term) => term.slice(1, -1));
  const matches = newestFirst(repository)
    .filter((issue) => !(terms.includes('is:issue') && isPull(issue)))
    .filter((issue) =>
      words.every((word) =>
        issue.title
          .toLowerCase()
          .split(/[^\p{L}\p{N}_]+/u)
          .includes(word),
      ),
    );
  const items = matches
    .slice(0, Number(call.query.per_page ?? 30))
    // Unlike an issue, a search result is described as never having a null body.
    .map((issue) => ({ ...issuePayload(call.api, repository, issue), body: issue.body ?? '', score: 1 }));
  return found({ total_count: matches.length, incomplete_results: false, search_type: 'lexical', items });
}

const isOpen = ({ state }: StoredIssue): boolean => state === 'open' || state === 'draft';

function canRead(repository: StoredRepository, viewer: string | undefined): boolean {
  return !repository.private || [...repository.readers, ...repository.writers].some((login) => login === viewer);
}

function newestFirst(repository: StoredRepository): StoredIssue[] {
  return [...repository.issues.values()].reverse();
}

/** GitHub names a repository by its id in page links, and in redirects after a rename. */
function urlById(call: Call, repository: StoredRepository, rest: string, query: Record<string, string>): string {
  const url = new URL(`${call.api}/repositories/${repository.id}${rest}`);
  url.search = new URLSearchParams(query).toString();
  return url.href;
}

function found(body: unknown): Answer {
  return { status: 200, body };
}

function invalid(message: string): Answer {
  return problem(422, 'Validation Failed', { errors: [{ code: 'custom', message }] });
}

function redirect(call: Call, location: string): Answer {
  return { ...problem(call.method === 'GET' ? 301 : 307, 'Moved', { url: location }), headers: { location } };
}
