import { Disposable, MarkdownString, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { messageAsMarkdown } from '../common/markdown-text';
import { findDraft } from './focus';
import type { Homes } from './homes';
import type { LanguageServer } from './language-server';
import { ReportFollower } from './report-follower';

const LOOKS = {
  clear: { icon: 'pass', background: undefined },
  flawed: { icon: 'warning', background: 'statusBarItem.warningBackground' },
  blocked: { icon: 'circle-slash', background: 'statusBarItem.errorBackground' },
};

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
    const { icon, background } = LOOKS[report.verdict];
    const obstacles = [...report.blockers, ...report.flaws].map(({ message }) => `- ${messageAsMarkdown(message)}\n`);
    const which = report.placeInLog ? `Message ${report.placeInLog.number}: ` : '';
    verdict.text = `$(${icon}) ${which}${report.headline}`;
    verdict.backgroundColor = background === undefined ? undefined : new ThemeColor(background);
    verdict.tooltip = new MarkdownString(`${obstacles.join('')}\nClick to preview the outcome.`);
    verdict.show();
    repository.text = `$(repo) ${report.repository ?? 'No repository'}`;
    if (homes.isAssumed(document.uri)) repository.show();
    else repository.hide();
  });
  return Disposable.from(follower, verdict, repository);
}
