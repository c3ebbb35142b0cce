import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"

const EVERY_TEST = `ruby -Ilib -Itest -e 'Dir["test/**/{*_test,test_*}.rb"].sort.each { |file| require "./#{file}" }'`

const holdsSpecs = (project: ProjectFiles, folder: string): boolean =>
  project.list(folder).some((name) => name.endsWith("_spec.rb") || holdsSpecs(project, `${folder}/${name}`))

export const testCommand = (project: ProjectFiles): string | undefined => {
  const { has, read, holds } = project
  const bundled = has("Gemfile") ? "bundle exec " : ""
  const hasRakeTask = /TestTask|task\W+test\b/.test(read("Rakefile"))
  const hasSpecs = has("spec/spec_helper.rb") || holdsSpecs(project, "spec")
  const specsAreMinitest =
    /minitest\//.test(read("spec/spec_helper.rb")) ||
    (hasRakeTask && /spec/.test(read("Rakefile")) && !/rspec/i.test(read("Rakefile")))
  if (has(".rspec") || (hasSpecs && !specsAreMinitest)) return `${bundled}rspec`
  if (has("bin/rails") && has("test")) return "bin/rails test"
  if (hasRakeTask) return `${bundled}rake test`
  return has("test") && holds(/(^|\/)(test_[^/]+|[^/]+_test)\.rb$/) ? `${bundled}${EVERY_TEST}` : undefined
}
