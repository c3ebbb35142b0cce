# Every Ruby of a check loads this, through RUBYOPT. It requires no gem: that would settle a version before Bundler can.
module HermesLoop
  HOOKS = ::File.dirname(__dir__)
  FAILED_TO_LOAD = "(failed to load)".freeze
  OUTSIDE_TESTS = "(failed outside any test)".freeze

  require_relative "recorder"
  HermesLoopRecorder.listen(ENV["HERMES_LOOP_LOG"]) if ENV["HERMES_LOOP_LOG"]

  # One start of a test runner: its folder, its results, and the tests that are asked of it.
  class Run
    # False inside a runner that has claimed the run, and in all that it starts.
    def self.open?
      ::File.basename(ENV.fetch("HERMES_LOOP_CAPTURE", "")).start_with?(::File.basename(HOOKS))
    end

    def initialize(runner)
      captures = ENV.delete("HERMES_LOOP_CAPTURE")
      @titles = (ENV.delete("HERMES_LOOP_TITLES") || "").b.split("\n")
      %w[HERMES_LOOP_ONLY HERMES_LOOP_NAMES].each { |name| ENV.delete(name) }
      ["", "BUNDLER_ORIG_"].each do |prefix|
        remove("#{prefix}PATH", "#{captures}/bin", ":")
        remove("#{prefix}RUBYOPT", "-r#{__FILE__}", " ")
      end
      folder = "#{captures}/#{runner}.#{::Random.urandom(6).unpack1("H*")}"
      ::Dir.mkdir(folder)
      ::File.binwrite("#{folder}/cwd", ::Dir.pwd)
      @results = ::File.open("#{folder}/results", "ab")
    end

    def wants?(title)
      @titles.empty? || @titles.include?(title.b)
    end

    def add(entry)
      @results.syswrite(HermesLoopRecorder.line(entry))
    end

    def finish(early)
      add(end: true, early: early ? true : false)
    end

    private

    def remove(variable, text, separator)
      ENV[variable] = (ENV[variable].b.split(separator) - [text.b]).join(separator) if ENV[variable]
    end
  end

  class << self
    # Set while this process runs the tests of a check.
    attr_accessor :run

    def describe(error)
      [error.message.to_s[0, 6000], *(error.backtrace || []).first(5)].map(&:b).join("\n")
    end
  end

  # A runner is joined as soon as it is defined, so that the project's own version is the one that loads.
  if Run.open?
    name_of = ::Module.instance_method(:name)
    waiting = { "Minitest::Test" => "minitest", "RSpec::Core::Example" => "rspec" }
    ::TracePoint.new(:end) do |point|
      hook = waiting.delete(name_of.bind(point.self).call)
      next unless hook

      point.disable if waiting.empty?
      require_relative hook
    end.enable
  end
end
