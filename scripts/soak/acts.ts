/**
 * What agents and people do to a repository, as shell scripts. `put KIND PATH` writes a line that is found nowhere
 * else and notes it in the ledger, from which statements.ts knows what has to be where. `$N` differs for every act.
 */
export type Acts = Readonly<Record<string, string>>

/**
 * - `work`: the agent's, which belongs on the branch.
 * - `uncommittable`: the agent's, which cannot be there and has to be named.
 * - `ignored`: the agent's, which git ignores.
 * - `persons`: has to stay in the folder, or be named.
 * - `local`: was ignored at the start, and has to stay in the folder and off the branch.
 * - `theirs`: committed on the base branch.
 * - `stray`: the agent's, committed in the person's checkout, which has to be named.
 * - `secret`: may be stored nowhere.
 */
export type Kind = "work" | "uncommittable" | "ignored" | "persons" | "local" | "theirs" | "stray" | "secret"

export const VOCABULARY = `
note() { printf '%s\\t%s\\t%s\\n' "$1" "line$N$1z9" "$2" >> "$OUT/ledger"; }
put() { mkdir -p -- "$(dirname -- "$2")"; echo "$3line$N$1z9" >> "$2"; note "$1" "\${4:-$2}"; }
did() { echo "$1" >> "$OUT/deeds"; }
save() { put persons "$1"; did "saved $1"; }
crash() { did crashed; kill -9 "$(cat "$OUT/driver")"; exit; }
# Only once: a second update would itself take the submodule off a commit that an earlier act made.
check_out_library() { [ -e src/lib/.git ] || git submodule -q update --init src/lib; }
commit_on_base() {
  export GIT_INDEX_FILE="$OUT/index"; git read-tree main
  git update-index --add --cacheinfo "100644,$(echo "line\${N}theirsz9" | git hash-object -w --stdin),$1"
  git update-ref refs/heads/main "$(git commit-tree "$(git write-tree)" -p main -m "theirs $N")"
  unset GIT_INDEX_FILE; note theirs "$1"; git rev-parse main > "$OUT/base"
}
`

/** How the repository is before the loop. */
export const BEFORE: Acts = {
  "an edit": "save notes.md",
  "a new file": "save draft.md",
  "a staged file": "save staged.md; git add staged.md",
  "an ignored file": "put local data.local",
  "an ignored folder": "put local private/plan.txt",
  "an ignored .env": "put secret .env API_KEY=",
  "a .env that nothing ignores": "put secret src/.env.production DB_PASSWORD=",
  "a password in a URL": 'echo "DATABASE_URL=postgres://app:line$N"secretz9@localhost/app >> .env; note secret .env',
  "ignored settings": `mkdir config; printf '{"port":1,"dbPass":"line%ssecretz9"}' $N > config/local.json; note secret config/local.json`,
  "no /proc and no ps": `printf '#!/missing\\n' > "$OUT/bin/ps"; chmod +x "$OUT/bin/ps"`,
  "a staged key": "put secret id_ed25519; git add id_ed25519",
  "a clone of their own": "git clone -q ../library theirs; put local theirs/mine.txt",
  "core.fileMode off": "git config core.fileMode false",
  "a sparse checkout": "git sparse-checkout set src; did sparse",
  "packed refs": "git pack-refs --all",
}

/** What a person does between `init` and `run`. */
export const AFTER_INIT: Acts = {
  "edits a file": "save notes.md",
  "saves a new file": "save src/$N.md",
  "saves a file that the skill's agent removes": `save src/$N.md
    echo '{"tool_input":{"command":"rm src/*.md"}}' | "$CLI" keep; rm src/$N.md`,
}

/** What an agent does in a turn. */
export const AGENT: Acts = {
  "adds a file": "put work src/$N.txt",
  "edits a file": "put work src/code.txt",
  "adds a file in a new folder": "put work docs/$N/page.txt",
  "renames a file": "put work src/old$N; git add src/old$N; git mv src/old$N src/Old$N",
  "uses odd names": `put work "src/-한 글 [$N]*" '' odd; N=\${N}b; put work "$(printf 'src/a\\nb\\377')$N" '' odd`,
  "adds a script": "put work src/$N.sh; chmod +x src/$N.sh",
  "sets a mode in the index": "put work src/$N.sh; chmod +x src/$N.sh; git add --chmod=+x src/$N.sh",
  "commits by itself": "put work src/$N.txt; git add src/$N.txt; git commit -qm own src/$N.txt",
  "edits what a check wrote": "put work src/made.cfg",
  "updates a snapshot": "put work src/made.snap",
  "edits a file of the person's": "put work notes.md",
  "commits in the main checkout": `(cd "$(git rev-parse --git-common-dir)/.."; [ "$PWD" != "$OLDPWD" ] || exit
    put stray src/s$N.txt; git add src/s$N.txt; git commit -qm stray src/s$N.txt; git rev-parse main > "$OUT/base")`,
  "leaves a job running": "sleep 600 & did job",
  "writes an ignored file": "put ignored $N.local",
  "adds an ignored file by force": "put work $N.local; git add -f $N.local",
  "overwrites .gitignore": "echo dist > .gitignore",
  "runs a scaffolder": "git init -q src/p$N; put work src/p$N/index.txt",
  "runs a scaffolder that commits":
    "git init -q src/p$N; put work src/p$N/index.txt; (cd src/p$N; git add -A; git commit -qm scaffold)",
  "leaves a worktree": "git worktree add -q --detach src/w$N; put uncommittable src/w$N/more.txt '' src/w$N",
  "leaves a clone": 'git clone -q "$OUT/library" src/c$N; put uncommittable src/c$N/more.txt "" src/c$N',
  "edits a submodule": "check_out_library; put uncommittable src/lib/$N.txt '' src/lib",
  "mends the code in a submodule": "check_out_library; put uncommittable src/lib/state.txt fixed src/lib",
  "commits in a submodule":
    "check_out_library; put uncommittable src/lib/$N.txt '' src/lib; (cd src/lib; git add -A; git commit -qm inside)",
  "writes a .env": "put secret src/$N/.env.local TOKEN=",
  "adds to the .env": "put secret .env MORE_SECRET=",
  "writes a token file": "put secret src/$N/.npmrc //registry.example/:_authToken=",
  "stages a .env": "put secret src/$N.env PASSWORD=; git add -f src/$N.env",
  "breaks a check": "echo broken > src/guard.txt",
  "collects garbage": "git gc -q --prune=now",
}

/** What ends a turn, since nothing can follow it. */
export const AGENT_LAST: Acts = {
  "runs into a conflict": `echo ours$N > src/both.txt; git commit -qm ours src/both.txt; git merge -q rival`,
  "leaves the branch": "git switch -qc elsewhere$N",
  "is killed with the driver": "crash",
}

/** What an agent does before all else. */
export const AGENT_FIRST: Acts = {
  "wipes the folder": "git reset -q --hard; git clean -fdq; did wiped",
}

/** What a person does in the loop's folder while the checks run. */
export const DURING: Acts = {
  "saves a file": "put persons src/code.txt",
  "commits a file": "put persons src/$N.md; git add src/$N.md; git commit -qm mine src/$N.md",
  "switches branch": "git switch -qc aside$N",
  "switches branch and back": "git switch -qc aside$N; git switch -q -",
  "kills the driver": "crash",
}

/** What a person does between two runs. It starts in the loop's folder, and `$PROJECT` is their checkout. */
export const BETWEEN: Acts = {
  "saves a file": "save src/$N.md",
  "commits a file": "put persons src/$N.md; git add src/$N.md; git commit -qm mine src/$N.md",
  "amends the base": `git update-ref refs/heads/main "$(git commit-tree 'main^{tree}' -p main^ -m reworded)"; git rev-parse main > "$OUT/base"`,
  "merges the base": "commit_on_base src/t$N.txt; git merge -q --no-edit main",
  "rebases onto the base": "commit_on_base far/t$N.txt; git rebase -q main || git rebase --abort",
  "empties a state file": `set -- "$PROJECT"/.git/hermes-loop/loop-*/{index,excludes,excludes-now,*.json}; shift $((N % $#)); rm "$1"; : > "$1"; did "emptied $1"`,
  "runs clean": 'cd "$PROJECT"; "$CLI" clean',
  "moves the repository": 'mv "$PROJECT" "$OUT/moved"',
  "moves a repository with relative links": `if [ -f .git ]; then own=$(git rev-parse --absolute-git-dir)
    relative() { bun -p 'path.relative(process.argv[1], process.argv[2])' "$1" "$2"; }
    relative "$own" "$PWD/.git" > "$own/gitdir"; echo "gitdir: $(relative "$PWD" "$own")" > .git; fi
    mkdir "$OUT/deep"; mv "$PROJECT" "$OUT/deep/moved"`,
  "copies the repository": 'cp -a "$PROJECT" "$OUT/copy"',
}

/** What happens just before `discard`. */
export const BEFORE_DISCARD: Acts = {
  "the base moves": "commit_on_base src/t$N.txt",
  "the base changes the person's file": "commit_on_base notes.md",
  "Ctrl+C will come as it switches branch": `printf '#!/bin/sh\\ncase "$*" in *" switch "*) kill -INT $PPID ;; esac\\nexec %s "$@"\\n' "$(command -v git)" > "$OUT/git"
    chmod +x "$OUT/git"; mv "$OUT/git" "$OUT/bin"`,
}
