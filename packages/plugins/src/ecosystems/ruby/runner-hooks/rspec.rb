# RSpec. The project's formatters stay, and the examples are read once the run is over.
module HermesLoop
  module RSpec
    STATUS = { passed: "pass", failed: "fail", pending: "skip" }.freeze

    # An example with no title is described by what it last compared, which may hold an address. Its code is steadier.
    def self.title_of(example)
      data = example.metadata
      return example.description unless data[:description_args].join.empty?

      @lines ||= Hash.new { |known, path| known[path] = ::File.exist?(path) ? ::File.binread(path).lines : [] }
      @lines[data[:absolute_file_path]][data[:line_number] - 1].to_s.strip.force_encoding("UTF-8")
    end

    def self.place_of(example)
      data = example.metadata
      groups = example.example_group.parent_groups.reverse
      {
        name: title_of(example),
        groups: groups.map(&:description),
        file: groups.first.metadata[:absolute_file_path],
        declaredIn: data[:absolute_file_path],
        line: data[:line_number]
      }
    end

    module Runner
      def run(*)
        return super unless Run.open?

        run = HermesLoop.run = Run.new("rspec")
        super.tap do
          ::RSpec.configuration.reporter.examples.each do |example|
            result = example.execution_result
            status = ::RSpec.configuration.dry_run? ? "skip" : STATUS.fetch(result.status, "skip")
            message = result.exception && HermesLoop.describe(result.exception)
            run.add({ status: status, message: message }.merge(RSpec.place_of(example)))
          end
          run.finish(::RSpec.world.wants_to_quit)
        end
      end
    end

    module Errors
      def notify_non_example_exception(error, context)
        file = context[/while loading (.+?)\.(?:$| - )/, 1]
        name = file ? FAILED_TO_LOAD : OUTSIDE_TESTS
        file = nil unless file&.end_with?(".rb")
        HermesLoop.run&.add(status: "fail", name: name, file: file, message: HermesLoop.describe(error))
        super
      end
    end

    module Selection
      def prune(*)
        super.select { |example| HermesLoop.run.nil? || HermesLoop.run.wants?(RSpec.title_of(example)) }
      end
    end

    module Turns
      def run(*)
        return super unless HermesLoop.run && ENV["HERMES_LOOP_LOG"]

        place = RSpec.place_of(self)
        HermesLoopRecorder.turn(place[:file], [*place[:groups], place[:name]].join(" ")) { super }
      end
    end

    ::RSpec::Core::Runner.prepend(Runner)
    ::RSpec::Core::Reporter.prepend(Errors)
    ::RSpec::Core::FilterManager.prepend(Selection)
    ::RSpec::Core::Example.prepend(Turns)
  end
end
