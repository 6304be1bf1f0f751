import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * WarmHost CLASSES MAIN: the warm runtime of a Java bot, which runner/match/runtime.h describes. Each
 * game loads the bot's classes anew, so their static fields start afresh.
 */
public final class WarmHost {
    private static final boolean TAKES_TURNS = "turns".equals(System.getenv("CGRIG_WARM"));
    private static final InputStream INPUT = new FileInputStream(FileDescriptor.in);
    private static final OutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERRORS = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final ThreadGroup THREADS = new ThreadGroup("bot") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (!gameIsOver) super.uncaughtException(thread, error);
        }
    };
    private static volatile boolean gameIsOver;
    private static volatile int exitCode;

    private WarmHost() {}

    /** It is thrown through the bot when its game is over. */
    private static final class GameOver extends Error {
        private static final long serialVersionUID = 1;

        GameOver() {
            super(null, null, false, false);
        }
    }

    /** Closing this, or an Output, leaves the real stream open. */
    private static final class Input extends InputStream {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int size = INPUT.read(bytes, offset, length);
            if (size >= 0 || !TAKES_TURNS) return size;
            gameIsOver = true;
            throw new GameOver();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
        }

        @Override
        public int available() throws IOException {
            return INPUT.available();
        }
    }

    private static final class Output extends BufferedOutputStream {
        Output(OutputStream real) {
            super(real);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    private static final class BotLoader extends ClassLoader {
        private final Path folder;

        BotLoader(Path folder) {
            super(getPlatformClassLoader());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] code = CLASSES.get(name);
                if (code == null) code = Files.readAllBytes(folder.resolve(name.replace('.', '/').concat(".class")));
                CLASSES.put(name, code);
                return defineClass(name, code, 0, code.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }

    private static final class MainThread extends Thread {
        private final String mainClass;

        MainThread(Path folder, String mainClass) {
            super(THREADS, "main");
            this.mainClass = mainClass;
            setContextClassLoader(new BotLoader(folder));
        }

        @Override
        public void run() {
            try {
                Method main = getContextClassLoader().loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException | Error error) {
                exitCode = gameIsOver ? 0 : 1;
                Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
                getUncaughtExceptionHandler().uncaughtException(this, cause);
            }
        }
    }

    private static Thread[] botThreads() {
        Thread[] threads = new Thread[2 * THREADS.activeCount() + 8];
        return Arrays.copyOf(threads, THREADS.enumerate(threads));
    }

    /** Waits as a JVM does before it exits. */
    private static void awaitThreads() throws InterruptedException {
        for (boolean waited = true; waited; ) {
            waited = false;
            for (Thread thread : botThreads()) {
                if (thread.isDaemon()) continue;
                thread.join();
                waited = true;
            }
        }
    }

    private static boolean leftDaemons() {
        for (Thread thread : botThreads()) {
            if (!(thread instanceof ForkJoinWorkerThread)) return true;
        }
        return false;
    }

    private static void play(Path folder, String mainClass) throws InterruptedException {
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        System.setProperties((Properties) properties.clone());
        System.setIn(new BufferedInputStream(new Input()));
        System.setOut(new PrintStream(new Output(OUTPUT), true));
        System.setErr(new PrintStream(new Output(ERRORS), true));
        gameIsOver = false;
        exitCode = 0;
        new MainThread(folder, mainClass).start();
        awaitThreads();
        System.setProperties(properties);
        Locale.setDefault(locale);
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    private static void report(OutputStream reports, String word, Object rest) throws IOException {
        reports.write(String.join("", word, " ", rest.toString(), "\n").getBytes(StandardCharsets.UTF_8));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try (InputStream commands = new FileInputStream("/proc/self/fd/3");
                OutputStream reports = new FileOutputStream("/proc/self/fd/4")) {
            // ProcessHandle would take longer to load than several games take to play.
            String pid = new File("/proc/self").getCanonicalFile().getName();
            for (report(reports, "ready", pid); commands.read() >= 0; report(reports, "ready", pid)) {
                play(Path.of(args[0]), args[1]);
                if (leftDaemons()) {
                    report(reports, "unfit", "it leaves threads running");
                    break;
                }
                report(reports, "ended", exitCode << 8);
            }
        }
        Runtime.getRuntime().halt(1);
    }
}
