import { Uri } from 'vscode';
import { addressOfFile, type Report } from '../../common/report';

/** A file of the report's repository: in the checkout, or else on GitHub. */
export function uriOfFile(report: Report, file: string): Uri | undefined {
  if (report.root !== undefined) {
    return Uri.joinPath(Uri.file(report.root), file);
  }
  const address = addressOfFile(report, file);
  return address === undefined ? undefined : Uri.parse(address);
}
