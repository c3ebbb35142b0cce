# Writes the log of a recorded run: which marks ran, and in whose turn. Core's record-log.ts has the format.
# A mark in a process that has no hook loads the copy beside the log.
unless defined?(HermesLoopRecorder)
  module HermesLoopRecorder
    # Tests replace these, so they are taken before any test runs.
    OPEN = ::File.method(:open)
    PID = ::Process.method(:pid)
    @log = @worker = nil
    @turns = 0
    @calls = {} # Of each mark, since the last turn began or ended.
    @parent = ENV["HERMES_LOOP_WORKER"]

    class << self
      def line(entry)
        "{#{entry.compact.map { |key, value| "\"#{key}\":#{json(value)}" }.join(",")}}\n"
      end

      def listen(path)
        return self if @log

        @log = OPEN.call(path, "ab")
        add(hears: "ruby")
        self
      rescue ::SystemCallError
        self
      end

      def call(number)
        count = @calls[number] = @calls.fetch(number, 0) + 1
        return unless count & (count - 1) == 0

        if @worker != PID.call
          add(ran: number, in: (@worker || @parent)&.to_s, child: PID.call)
        elsif count == 1
          add(ran: number, in: @worker.to_s, from: caller_locations(2, 1)&.first&.absolute_path)
        end
      end

      def turn(file, test)
        return yield unless @log

        ENV["HERMES_LOOP_WORKER"] = (@worker = PID.call).to_s
        name = "#{@worker}/#{@turns += 1}"
        add(begin: name, file: file, test: test)
        @calls = {}
        yield
      ensure
        if name
          add(end: name)
          @calls = {}
        end
      end

      private

      def add(entry)
        @log&.syswrite(line(entry))
      rescue ::IOError, ::SystemCallError
        nil # A daemon closes every file.
      end

      # The json library is a gem, which must not load before the project has chosen its version.
      def json(value)
        return "[#{value.map { |one| json(one) }.join(",")}]" if value.is_a?(::Array)
        return value.to_s unless value.is_a?(::String)

        text = value.dup.force_encoding("UTF-8").scrub
        "\"#{text.gsub(/["\\\x00-\x1f]/) { |character| format("\\u%04x", character.ord) }}\""
      end
    end
  end
end
