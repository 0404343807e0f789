import { Hover, languages, MarkdownString, type Disposable, type DocumentSelector } from 'vscode';
import { ReferenceRequest } from '../../common/protocol';
import { LANGUAGE, RELEASE_DOCUMENTS } from '../drafts/recognise';
import type { LanguageServer } from '../lsp/language-server';
import type { Account } from './account';

export const SIGN_IN_HINT =
  'Run "Relnote: Sign In to GitHub" to see private repositories and get a higher rate limit.';

/** Shows a card for the issue or pull request whose reference is under the pointer. */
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
      if (!reference || cancellation.isCancellationRequested) {
        return undefined;
      }

      const { fetchCard } = await import('../../common/github/issue-card');
      const { github, site } = account.access;
      const card = await fetchCard(github, reference, {
        host: site.host,
        signInHint: SIGN_IN_HINT,
        icons: true,
      });

      // The card is not trusted and allows no HTML, so no command link can work even if escaping
      // missed one.
      const markdown = new MarkdownString(card, true);
      return new Hover(markdown, server.protocol2CodeConverter.asRange(reference.range));
    },
  });
}
