import { Disposable, MarkdownString, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { codeSpan, messageAsMarkdown, withoutIcons } from '../common/markdown-text';
import { verdictSoFar, type Report } from '../common/report';
import { findDraft } from './focus';
import type { Homes } from './homes';
import type { LanguageServer } from './language-server';
import { ReportFollower } from './report-follower';
import { uriOfFile } from './repository-file';

const LOOKS = {
  unfinished: { icon: 'edit', background: undefined },
  clear: { icon: 'pass', background: undefined },
  unchecked: { icon: 'question', background: undefined },
  flawed: { icon: 'warning', background: 'statusBarItem.warningBackground' },
  blocked: { icon: 'circle-slash', background: 'statusBarItem.errorBackground' },
};

function tooltipOf(report: Report): MarkdownString {
  const obstacles = [...report.blockers, ...report.flaws].map(({ message }) => messageAsMarkdown(message));
  const questions = report.questions?.map(({ message }) => `To answer: ${messageAsMarkdown(message)}`) ?? [];
  const unchecked = report.unchecked.map(({ file, message }) => {
    const address = uriOfFile(report, file)?.toString();
    const name = address === undefined ? codeSpan(file) : `[${codeSpan(file)}](<${address}>)`;
    return `Not checked: ${name}. ${messageAsMarkdown(message)}`;
  });
  const items = [...obstacles, ...questions, ...unchecked].map((item) => `- ${item}\n`);
  return new MarkdownString(`${items.join('')}\nClick to preview the outcome.`);
}

/** The verdict at a glance, and the repository where it had to be assumed. */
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
    const { icon, background } = LOOKS[verdictSoFar(report)];
    const which = report.placeInLog ? `Message ${report.placeInLog.number}: ` : '';
    verdict.text = `$(${icon}) ${which}${withoutIcons(report.headline)}`;
    verdict.backgroundColor = background === undefined ? undefined : new ThemeColor(background);
    verdict.tooltip = tooltipOf(report);
    verdict.show();
    repository.text = `$(repo) ${report.repository ?? 'No repository'}`;
    if (homes.isAssumed(document.uri)) repository.show();
    else repository.hide();
  });
  return Disposable.from(follower, verdict, repository);
}
