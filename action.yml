name: Almanac
description: Build a site from changelogs and API files, check it, or stop a pull request that breaks the API.
branding:
  icon: book-open
  color: blue
inputs:
  command:
    description: build, check or diff.
    default: build
  config:
    description: The config file, if it is not almanac.yaml at the top of the repository.
    default: ""
  out:
    description: The folder that build writes.
    default: public
  base-url:
    description: Where the site is published, in place of the config's base_url.
    default: ""
  strict:
    description: With true, warnings fail the step.
    default: "false"
  from:
    description: What diff compares with, a git ref or an API version. In a pull request, its base is the default.
    default: ""
  to:
    description: The other side of diff. The default is the working tree.
    default: ""
outputs:
  breaks:
    description: After diff, true if something breaks. The step then fails too.
    value: ${{ steps.run.outputs.breaks }}
  report:
    description: After diff, the path of its report in Markdown, which is also the job's summary.
    value: ${{ steps.run.outputs.report }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # it can only hash files in the workspace, and an action lies outside
    - name: Install Almanac
      shell: bash
      run: |
        GOBIN="$RUNNER_TEMP/almanac-bin" go install -C "$GITHUB_ACTION_PATH" ./cmd/almanac
        echo "$RUNNER_TEMP/almanac-bin" >> "$GITHUB_PATH"
    - id: run
      name: Run Almanac
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action/run.sh"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_FROM: ${{ inputs.from || github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        INPUT_TO: ${{ inputs.to }}
