# Judges every pull request by hermes-loop's integrity rules. Copy it to .github/workflows/gate.yml, and set the
# repository variable HERMES_LOOP_SOURCE to the tarball or git URL that you install hermes-loop from.
#
# Changes that need approval are shown in the job summary, with their digest. To accept them, a maintainer submits an
# approving review whose text has `--approve DIGEST`, and runs the job again.
#
# GitHub lets nobody approve their own pull request. If you maintain the project alone, set the repository variable
# HERMES_LOOP_APPROVER to your login, and submit that text as a review of the kind "Comment".
name: Gate

on:
  pull_request:

permissions:
  contents: read
  pull-requests: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      # This comes before any code of the pull request runs, and no later step has the token. Whoever can push can
      # also edit another person's review, so an edited one does not count.
      - name: Read a maintainer's approval
        id: approval
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.node_id }}
          APPROVER: ${{ vars.HERMES_LOOP_APPROVER }}
          QUERY: |
            query($id: ID!) { node(id: $id) { ... on PullRequest {
              reviews(last: 100, states: [APPROVED, COMMENTED]) {
                nodes { body state author { login } authorCanPushToRepository lastEditedAt }
              }
            } } }
          LATEST_DIGEST: |
            [.data.node.reviews.nodes[] | select(.authorCanPushToRepository and .lastEditedAt == null)
              | select(.state == "APPROVED" or (.author.login // "?" | ascii_downcase) == (env.APPROVER | ascii_downcase))
              | .body | capture("--approve (?<digest>[0-9a-f-]+)").digest] | last // ""
        run: |
          digest=$(gh api graphql -f id="$PULL_REQUEST" -f query="$QUERY" --jq "$LATEST_DIGEST")
          echo "digest=$digest" >> "$GITHUB_OUTPUT"

      - uses: actions/checkout@v4
        with:
          # The gate compares with the commit at which the branch left its base.
          fetch-depth: 0
          persist-credentials: false

      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0

      - name: Install hermes-loop
        env:
          SOURCE: ${{ vars.HERMES_LOOP_SOURCE }}
        run: |
          bun add --global "${SOURCE:?set the repository variable HERMES_LOOP_SOURCE}"
          bun pm bin --global >> "$GITHUB_PATH"

      - name: Install the project's dependencies
        run: npm ci

      - name: Judge the branch
        env:
          BASE: origin/${{ github.base_ref }}
          DIGEST: ${{ steps.approval.outputs.digest }}
        run: |
          flags=(--base "$BASE" --verify "npm test" --protect ".github/**")
          if [ -n "$DIGEST" ]; then flags+=(--approve "$DIGEST"); fi
          hermes-loop check "${flags[@]}" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
