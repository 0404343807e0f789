import { blockersOn } from '../placement';
import { SOURCES, structureRule } from '../rule';

export const checkFails = structureRule({
  id: 'check-fails',
  severity: 'error',
  scope: 'template',
  summary:
    "The project's own check fails on something other than the note, such as a box that must be ticked.",
  why: 'The merge is blocked until the check passes. The message gives its reason.',
  source: SOURCES.conventions,
  explains: 'check',
  examples: [
    {
      wrong: 'Changelog: [Internal]',
      right: 'Drops a helper that nothing calls any more.\n\nChangelog: [Internal]',
      given: { text: "React Native's conventions", repository: 'react/react-native' },
    },
  ],
  check: (description) => blockersOn(description, 'check'),
});
