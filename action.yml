name: Relnote
description: Checks a pull request's description and release note, and shows what the bots will do with them.
branding:
  icon: file-text
  color: blue

inputs:
  fail-on:
    description: 'The lowest severity that fails the step: error, warning, info or never.'
    default: error
  release-folder:
    description: A folder of release note maps and drafts, from the repository's root, to check in place of the description.
    default: ''
  token:
    description: Reads the repository, its labels and the linked issues.
    default: ${{ github.token }}

runs:
  using: composite
  # Values reach the scripts as variables, so that none can become shell code.
  steps:
    - name: Build Relnote
      id: build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm run --silent build

    # Into a folder of its own, since the job's other steps may be using the workspace.
    - name: Fetch the repository
      id: fetch
      shell: bash
      env:
        TOKEN: ${{ inputs.token }}
        RELEASE_FOLDER: ${{ inputs.release-folder }}
        BASE: ${{ github.event.pull_request.base.sha }}
        HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        if [[ -z $RELEASE_FOLDER ]]; then
          # A pull request does not get to change the conventions that it is judged by.
          commit=${BASE:-$GITHUB_SHA} symlinks=true
        else
          # Annotations count lines in the pull request's head. A link there could lead to the runner's own files.
          commit=${HEAD:-$GITHUB_SHA} symlinks=false
        fi
        folder=$(mktemp -d "$RUNNER_TEMP/relnote.XXXXXX")
        echo "folder=$folder" >> "$GITHUB_OUTPUT"
        cd "$folder"
        git init --quiet
        git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        credentials=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.extraHeader GIT_CONFIG_VALUE_0="Authorization: Basic $credentials" \
          GIT_TERMINAL_PROMPT=0 git fetch --quiet --depth=1 --no-tags origin "$commit"
        GIT_LFS_SKIP_SMUDGE=1 git -c core.symlinks="$symlinks" checkout --quiet --detach FETCH_HEAD

    - name: Check
      shell: bash
      working-directory: ${{ steps.fetch.outputs.folder }}
      env:
        GH_TOKEN: ${{ inputs.token }}
        FAIL_ON: ${{ inputs.fail-on }}
        RELEASE_FOLDER: ${{ inputs.release-folder }}
      run: |
        if [[ -z $RELEASE_FOLDER ]]; then what=(--online); else what=(-- "$RELEASE_FOLDER"); fi
        node "$GITHUB_ACTION_PATH/dist/relnote.js" check \
          --format github --fail-on "$FAIL_ON" --summary "$GITHUB_STEP_SUMMARY" "${what[@]}"
