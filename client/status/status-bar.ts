import {
  Disposable,
  MarkdownString,
  StatusBarAlignment,
  ThemeColor,
  window,
  type StatusBarItem,
} from 'vscode';
import { fileLink, messageAsMarkdown, withoutIcons } from '../../common/markdown-text';
import { verdictSoFar, type Report, type Unchecked } from '../../common/report';
import { findDraft } from '../drafts/focus';
import type { Homes } from '../drafts/homes';
import { uriOfFile } from '../github/repository-file';
import type { LanguageServer } from '../lsp/language-server';
import { ReportFollower } from '../lsp/report-follower';

const VERDICT_STYLES = {
  unfinished: { icon: 'edit', background: undefined },
  clear: { icon: 'pass', background: undefined },
  unchecked: { icon: 'question', background: undefined },
  flawed: { icon: 'warning', background: 'statusBarItem.warningBackground' },
  blocked: { icon: 'circle-slash', background: 'statusBarItem.errorBackground' },
};

function uncheckedLine(report: Report, { file, message }: Unchecked): string {
  const address = uriOfFile(report, file)?.toString();
  const name = fileLink(file, address);
  return `Not checked: ${name}. ${messageAsMarkdown(message)}`;
}

function tooltipOf(report: Report): MarkdownString {
  const { blockers, flaws, questions = [], unchecked } = report;
  const lines = [
    ...[...blockers, ...flaws].map(({ message }) => messageAsMarkdown(message)),
    ...questions.map(({ message }) => `To answer: ${messageAsMarkdown(message)}`),
    ...unchecked.map((check) => uncheckedLine(report, check)),
  ];
  const list = lines.map((line) => `- ${line}\n`).join('');
  return new MarkdownString(`${list}\nClick to preview the outcome.`);
}

function showVerdictOf(report: Report, item: StatusBarItem): void {
  const { icon, background } = VERDICT_STYLES[verdictSoFar(report)];
  const prefix = report.placeInLog ? `Message ${report.placeInLog.number}: ` : '';
  item.text = `$(${icon}) ${prefix}${withoutIcons(report.headline)}`;
  item.backgroundColor = background === undefined ? undefined : new ThemeColor(background);
  item.tooltip = tooltipOf(report);
  item.show();
}

/** Shows the draft's verdict in the status bar, and its repository where that had to be assumed. */
export function showVerdict(server: LanguageServer, homes: Homes): Disposable {
  const verdict = window.createStatusBarItem('relnote.verdict', StatusBarAlignment.Left, -10);
  verdict.name = 'Relnote Verdict';
  verdict.command = 'relnote.showPreview';

  const repository = window.createStatusBarItem('relnote.repository', StatusBarAlignment.Left, -11);
  repository.name = 'Relnote Repository';
  repository.command = 'relnote.changeRepository';
  repository.tooltip = 'The repository that this draft is taken to belong to. Click to change it.';

  const follower = new ReportFollower(server, findDraft, (report, document) => {
    if (!report || !document) {
      verdict.hide();
      repository.hide();
      return;
    }
    showVerdictOf(report, verdict);
    repository.text = `$(repo) ${report.repository ?? 'No repository'}`;
    if (homes.isAssumed(document.uri)) {
      repository.show();
    } else {
      repository.hide();
    }
  });
  return Disposable.from(follower, verdict, repository);
}
