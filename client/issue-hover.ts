import { Hover, languages, MarkdownString, type Disposable, type DocumentSelector } from 'vscode';
import { ReferenceRequest } from '../common/protocol';
import type { Account } from './account';
import type { LanguageServer } from './language-server';
import { LANGUAGE, RELEASE_DOCUMENTS } from './recognise';

export const SIGN_IN_HINT = 'Run "Relnote: Sign In to GitHub" to see private repositories and get a higher rate limit.';

export function registerIssueHover(
  languageServer: LanguageServer,
  account: Account,
  documents: DocumentSelector = [LANGUAGE, ...RELEASE_DOCUMENTS],
): Disposable {
  return languages.registerHoverProvider(documents, {
    async provideHover(document, position, cancellation) {
      const server = await languageServer.client();
      const params = server.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      const reference = await server.sendRequest(ReferenceRequest, params);
      if (!reference || cancellation.isCancellationRequested) return undefined;
      const { fetchCard } = await import('../common/github/issue-card');
      const { github, site } = account.access;
      const card = await fetchCard(github, reference, { host: site.host, signInHint: SIGN_IN_HINT, icons: true });
      // Neither trusted nor HTML, so that no command link or image can work even if escaping missed one.
      return new Hover(new MarkdownString(card, true), server.protocol2CodeConverter.asRange(reference.range));
    },
  });
}
