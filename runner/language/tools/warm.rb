# warm.rb BOT: the warm runtime of a Ruby bot, which runner/warm/runtime.h describes.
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

  # Returns only in a child, when its game begins.
  def self.serve
    commands = IO.for_fd(3, "r")
    reports = IO.for_fd(4, "w")
    GC.start
    while (child = fork)
      reports.syswrite("ended #{wait_for(child).join(" ")}\n")
    end
    reports.syswrite("ready #{Process.setsid}\n")
    exit!(1) unless commands.getbyte
    [commands, reports].each(&:close)
  end

  def self.prepare
    ENV.delete("CGRIG_WARM")
    $PROGRAM_NAME = ARGV.shift
    require_ahead($PROGRAM_NAME)
    code = RubyVM::InstructionSequence.compile_file($PROGRAM_NAME)
    serve
    code
  end
end.prepare.eval
