import { tmpdir } from 'node:os';
import { languages, type Memento, type TextDocument } from 'vscode';
import { isGhTempPath } from '../../common/draft-files';
import { firstLinesOf } from '../editor/documents';
import { DRAFT_SCHEMES, isMergeLog, LANGUAGE, LOG_HEAD_LINES } from './recognise';

/** What the user said of a file. It is stored in VS Code's state, so its field names must stay. */
interface LanguageChoice {
  isDraft: boolean;
  /** The language that the file has when it is no draft. */
  otherwise: string;
}

const STATE_KEY = 'treatedAsDraft';
const MOST_CHOICES = 500;
const LOG_LANGUAGES = ['plaintext', 'log', 'markdown'];

/**
 * Gives drafts their language where their names do not: by their content, or by the user's word.
 */
export class Recogniser {
  /**
   * Each open document's language on opening. It is judged only then, so that the user can choose
   * another.
   */
  private readonly firstLanguages = new Map<string, string>();

  constructor(
    private readonly state: Memento,
    private readonly isGhDescription: (document: TextDocument) => Promise<boolean>,
  ) {}

  /**
   * VS Code announces a change of language as a close and an opening too, so this is called for
   * both.
   */
  async opened(document: TextDocument): Promise<void> {
    const { uri, languageId } = document;
    if (!DRAFT_SCHEMES.includes(uri.scheme)) {
      return;
    }
    const choice = this.choices()[uri.toString()];
    const isDraft = languageId === LANGUAGE;

    const isLanguageChange = this.firstLanguages.has(uri.toString());
    if (isLanguageChange) {
      // VS Code's own language picker overrules an earlier choice.
      if (choice && choice.isDraft !== isDraft) {
        await this.remember(document, undefined);
      }
      return;
    }

    this.firstLanguages.set(uri.toString(), languageId);
    if (choice) {
      if (choice.isDraft !== isDraft && !document.isClosed) {
        await languages.setTextDocumentLanguage(
          document,
          choice.isDraft ? LANGUAGE : choice.otherwise,
        );
      }
    } else if (!isDraft) {
      await this.recogniseByContent(document);
    }
  }

  closed({ isClosed, uri }: TextDocument): void {
    if (isClosed) {
      this.firstLanguages.delete(uri.toString());
    }
  }

  /** Makes a document a draft or gives it back, now and whenever it is opened again. */
  async treat(document: TextDocument, isDraft: boolean): Promise<void> {
    const otherwise = this.languageIfNoDraft(document);
    // An unsaved buffer's name comes again, and VS Code restores its language by itself.
    if (!document.isUntitled) {
      await this.remember(document, { isDraft, otherwise });
    }
    await languages.setTextDocumentLanguage(document, isDraft ? LANGUAGE : otherwise);
  }

  private languageIfNoDraft({ uri, languageId }: TextDocument): string {
    const key = uri.toString();
    const candidates = [languageId, this.choices()[key]?.otherwise, this.firstLanguages.get(key)];
    const known = candidates.find((id) => id !== undefined && id !== LANGUAGE);
    if (known !== undefined) {
      return known;
    }
    return /\.md$/i.test(uri.path) ? 'markdown' : 'plaintext';
  }

  private async recogniseByContent(document: TextDocument): Promise<void> {
    const { languageId } = document;
    const isDraft = await this.hasDraftContent(document);
    // The user may have closed the document, or picked a language, while the server was asked.
    if (isDraft && !document.isClosed && document.languageId === languageId) {
      await languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }

  private async hasDraftContent(document: TextDocument): Promise<boolean> {
    if (!LOG_LANGUAGES.includes(document.languageId)) {
      return false;
    }
    if (isMergeLog(firstLinesOf(document, LOG_HEAD_LINES))) {
      return true;
    }
    if (!isGhTempPath(document.uri.fsPath, tmpdir()) || document.getText().trim() === '') {
      return false;
    }
    // gh gives its buffers for comments and issues the same names, so the content must tell.
    return this.isGhDescription(document);
  }

  private choices(): Record<string, LanguageChoice | undefined> {
    return this.state.get(STATE_KEY, {});
  }

  /** Stores a choice as the newest, and drops the oldest if there are too many. */
  private async remember(
    document: TextDocument,
    choice: LanguageChoice | undefined,
  ): Promise<void> {
    const uri = document.uri.toString();
    const others = Object.entries(this.choices()).filter(([key]) => key !== uri);
    const recent = Object.fromEntries(others.slice(-MOST_CHOICES));
    await this.state.update(STATE_KEY, { ...recent, [uri]: choice });
  }
}
