# Minitest, and what builds on it, such as Rails' tests. The project's reporters stay, and one more listens.
module HermesLoop
  module Minitest
    LIBRARY = ::File.dirname(::Minitest::Test.instance_method(:run).source_location.first)

    # A spec's methods are numbered, and the numbers move when one is added.
    def self.title_of(klass, method)
      klass.respond_to?(:desc) ? method.to_s.sub(/\Atest_\d{4,}_/, "") : method.to_s
    end

    def self.place_of(klass, method)
      specs = klass.ancestors.grep(::Class).select { |one| one.respond_to?(:desc) && one.desc }
      groups = specs.empty? ? [klass.name.to_s] : specs.reverse.map { |one| one.desc.to_s }
      declared = klass.instance_method(method) if klass.method_defined?(method)
      path, line = declared&.source_location
      path = path && !path.start_with?(LIBRARY) ? ::File.expand_path(path) : nil
      home = home_of(klass) if declared && declared.owner != klass
      { name: title_of(klass, method), groups: groups, file: home || path, declaredIn: path, line: path && line }
    end

    # Where a class that inherits a test is defined.
    def self.home_of(klass)
      path, = ::Object.const_source_location(klass.name)
      path && ::File.expand_path(path)
    rescue ::StandardError
      nil
    end

    class Reporter < ::Minitest::AbstractReporter
      attr_accessor :io

      def record(result)
        @classes ||= ::Minitest::Runnable.runnables.group_by(&:name)
        named = @classes.fetch(result.respond_to?(:klass) ? result.klass : result.class.name, [])
        klass = named.find { |one| one.method_defined?(result.name) }
        place = klass ? Minitest.place_of(klass, result.name) : { name: result.name.to_s }
        status = result.skipped? ? "skip" : result.passed? ? "pass" : "fail"
        HermesLoop.run.add({ status: status, message: result.failure&.message&.slice(0, 8000) }.merge(place))
      end
    end

    module Runner
      def run(*)
        return super unless Run.open?

        HermesLoop.run = Run.new("minitest")
        @interrupted = false
        super.tap { HermesLoop.run.finish(@interrupted) }
      end

      def init_plugins(*)
        super.tap { reporter << Reporter.new if HermesLoop.run }
      end

      # Stopping at a first failure is an Interrupt, which `run` swallows. Minitest 6 has the second name.
      %i[__run run_all_suites].each do |name|
        define_method(name) do |*arguments|
          super(*arguments)
        rescue ::Interrupt
          @interrupted = true
          raise
        end
      end
    end

    module Selection
      def runnable_methods
        super.select { |method| HermesLoop.run.nil? || HermesLoop.run.wants?(Minitest.title_of(self, method)) }
      end
    end

    module Turns
      def run(*)
        return super unless HermesLoop.run && ENV["HERMES_LOOP_LOG"]

        place = Minitest.place_of(self.class, name)
        HermesLoopRecorder.turn(place[:file], [*place[:groups], place[:name]].join(" ")) { super }
      end
    end

    ::Minitest.singleton_class.prepend(Runner)
    ::Minitest::Test.singleton_class.prepend(Selection)
    ::Minitest::Test.prepend(Turns)

    # One file that fails to load keeps Minitest from running any.
    at_exit do
      error = $!
      if error && !error.is_a?(::SystemExit) && Run.open?
        paths = [error.message.to_s.b, *error.backtrace].map { |frame| frame.b[/\A[^:\n]+\.rb(?=:)/] }.compact
        file = paths.reverse.find { |path| path.match?(%r{(_test|_spec|(\A|/)(test|spec)_\w+)\.rb\z}) }
        run = Run.new("minitest")
        run.add(status: "fail", name: FAILED_TO_LOAD, file: file, message: HermesLoop.describe(error))
        run.finish(true)
      end
    end
  end
end
