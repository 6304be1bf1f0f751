<?php
// warm.php BOT: the warm runtime of a PHP bot, which runner/match/runtime.h describes.

// This returns only in a child, when its game begins. It leaves the bot no names.
(static function (): void {
    putenv("CGRIG_WARM");
    $commands = fopen("php://fd/3", "r");
    $reports = fopen("php://fd/4", "w");
    if (!function_exists("pcntl_fork") || !function_exists("posix_setsid")) {
        fwrite($reports, "unfit this PHP lacks the pcntl or the posix extension\n");
        exit(1);
    }
    while ($child = pcntl_fork()) {
        if ($child < 0 || pcntl_waitpid($child, $status, 0, $usage) !== $child) {
            exit(1);
        }
        if (!@fwrite($reports, "ended $status {$usage["ru_maxrss"]}\n")) {
            exit(1);
        }
    }
    if (!@fwrite($reports, "ready " . posix_setsid() . "\n") || fread($commands, 1) === "") {
        exit(1);
    }
})();

array_shift($argv);
$_SERVER["argv"] = $argv;
$_SERVER["argc"] = --$argc;
$_SERVER["REQUEST_TIME_FLOAT"] = microtime(true);
require $argv[0];
