# warm.rb BOT: the warm runtime of a Ruby bot, which runner/match/runtime.h describes.
require "fiddle"

# It stays out of the bot's sight, as do its constants.
Module.new do
  # Ruby's own wait does not tell a child's memory.
  def self.wait_for(child)
    @wait4 ||= Fiddle::Function.new(Fiddle::Handle::DEFAULT["wait4"],
                                    [Fiddle::TYPE_INT, Fiddle::TYPE_VOIDP] * 2, Fiddle::TYPE_INT)
    status = "\0" * 8
    usage = "\0" * 256
    exit!(1) unless @wait4.call(child, status, 0, usage) == child
    [status.unpack1("i"), usage.unpack("l!5").last]
  end

  def self.require_ahead(path)
    File.binread(path).scan(%r{^require[ (]+["']([\w/]+)["']}) { |(library)| require library }
  rescue LoadError
    nil # The bot meets this error itself.
  end

  # Returns only in a child, once the game before its own has ended. A fork of Ruby takes about as
  # long as a game, so each child is made while that game is being played.
  def self.fork_in_turn(reports)
    playing = nil
    loop do
      waiting, release = IO.pipe
      child = fork
      reports.syswrite("ended #{wait_for(playing).join(" ")}\n") if child && playing
      release.close
      waiting.read unless child
      waiting.close
      return unless (playing = child)
    end
  end

  def self.serve
    commands = IO.for_fd(3, "r")
    reports = IO.for_fd(4, "w")
    $stdout.sync = ENV.delete("CGRIG_WARM") == "turns"
    GC.start
    fork_in_turn(reports)
    reports.syswrite("ready #{Process.setsid}\n")
    exit!(1) unless commands.getbyte
    [commands, reports].each(&:close)
  end

  def self.prepare
    $PROGRAM_NAME = ARGV.shift
    require_ahead($PROGRAM_NAME)
    code = RubyVM::InstructionSequence.compile_file($PROGRAM_NAME)
    serve
    code
  end
end.prepare.eval
