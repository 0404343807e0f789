import { MarkupKind, type Hover } from 'vscode-languageserver/node';
import { issueCard, NO_REPOSITORY_CARD } from '../../../common/github/issue-card';
import type { ReferenceAt } from '../../../common/protocol';
import { explainAt } from '../assist/hover';
import type { Range } from '../text/lines';
import type { Cursor, Drafts } from './drafts';
import type { Editor } from './editor';
import { referenceAt } from './references';

const SIGN_IN_HINT = 'Set GH_TOKEN to see private repositories and get a higher rate limit.';

const markdownHover = (value: string, range: Range): Hover => ({
  contents: { kind: MarkupKind.Markdown, value },
  range,
});

async function issueHover({ judged, description }: Cursor, { address, closes, range }: ReferenceAt): Promise<Hover> {
  if (!address) return markdownHover(NO_REPOSITORY_CARD, range);
  const reply = await judged.surroundings.github.issue(address, 'user');
  const { host } = description.context;
  return markdownHover(issueCard({ address, host, closes, reply, signInHint: SIGN_IN_HINT, icons: false }), range);
}

export function provideHover(editor: Editor, drafts: Drafts): void {
  editor.connection.onHover(async (params) => {
    const cursor = await drafts.cursor(params);
    if (!cursor) return null;
    const reference = referenceAt(cursor);
    if (reference) return editor.isRelnoteClient ? null : issueHover(cursor, reference);
    const explanation = explainAt(cursor.description, cursor.offset);
    if (!explanation) return null;
    const paragraphs = explanation.paragraphs
      .map((paragraph) => paragraph.trim())
      .filter((paragraph) => paragraph !== '');
    return markdownHover(paragraphs.join('\n\n'), cursor.range(explanation.span));
  });
}
