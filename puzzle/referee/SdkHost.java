import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Serves many games of an SDK referee from one JVM. The arguments are the referee's class path, and
 * system properties as -DNAME=VALUE.
 * INIT starts a game. CGRIG_END_GAME ends it, and is answered once another can start.
 */
public final class SdkHost {
    private static final String MAIN = "com.codingame.gameengine.core.RefereeMain";
    private static final String MANAGER = "com.codingame.gameengine.core.GameManager";

    /** These libraries keep no state of a game, and loading them is most of a game's cost. */
    private static final String[] SHARED = {
        "com.google.", "org.apache.", "org.slf4j.", "org.aopalliance.", "javax.inject.", "jakarta.inject.",
        "net.sf.cglib.", "org.objectweb."
    };

    private SdkHost() {
    }

    /** Loads all other classes anew, so that no static field carries over from the game before. */
    private static final class GameLoader extends URLClassLoader {
        private final ClassLoader libraries;

        GameLoader(URLClassLoader libraries) {
            super(libraries.getURLs(), ClassLoader.getPlatformClassLoader());
            this.libraries = libraries;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            for (String prefix : SHARED) {
                if (name.startsWith(prefix)) {
                    return libraries.loadClass(name);
                }
            }
            return super.loadClass(name, resolve);
        }
    }

    /** One game's input. The referee reads ahead and closes it, so it cannot be the real one. */
    private static final class GameInput extends InputStream {
        private static final byte[] END = {};
        private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
        private byte[] current;
        private int used;

        @Override
        public int read(byte[] into, int offset, int most) throws IOException {
            try {
                if (current != END && (current == null || used == current.length)) {
                    current = messages.take();
                    used = 0;
                }
            } catch (InterruptedException interruption) {
                throw new IOException(interruption);
            }
            int count = Math.min(most, current.length - used);
            System.arraycopy(current, used, into, offset, count);
            used += count;
            return current == END ? -1 : count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    private static final class Game extends Thread {
        private final GameInput input = new GameInput();
        private final URLClassLoader libraries;
        private final PrintStream output;
        private volatile boolean ended;

        Game(URLClassLoader libraries, PrintStream output) {
            this.libraries = libraries;
            this.output = output;
            setContextClassLoader(libraries);
        }

        @Override
        public void run() {
            try (GameLoader loader = new GameLoader(libraries)) {
                Class<?> main = loader.loadClass(MAIN);
                setInProduction(main);
                if (lacksAllowance(loader)) {
                    output.print("[[CGRIG_NO_ALLOWANCE] 0]\n");
                }
                main.getMethod("start", InputStream.class, PrintStream.class).invoke(null, input, output);
            } catch (ReflectiveOperationException | IOException | LinkageError failure) {
                // A game that is cut short fails for want of input, which is no news.
                if (!ended) {
                    (failure instanceof InvocationTargetException ? failure.getCause() : failure).printStackTrace();
                    output.flush();
                    System.exit(1);
                }
            }
        }

        void end() throws InterruptedException {
            ended = true;
            input.messages.add(GameInput.END);
            join();
        }
    }

    /** SDK 4.6 asks for monitoring as later ones do, but adds no 50 ms to the limits that it sends. */
    private static boolean lacksAllowance(ClassLoader loader) {
        try {
            loader.loadClass(MANAGER).getDeclaredField("SOFT_TIMELIMIT_EXTRA");
            return false;
        } catch (NoSuchFieldException absent) {
            return true;
        } catch (ClassNotFoundException notTheSdk) {
            return false;
        }
    }

    /** The SDK's own main() sets this flag, and its modules read it. */
    private static void setInProduction(Class<?> main) throws IllegalAccessException {
        for (Field field : main.getDeclaredFields()) {
            if (field.getName().equals("inProduction")) {
                field.setAccessible(true);
                field.setBoolean(null, true);
            }
        }
    }

    private static byte[] wholeMessage(String header, BufferedReader in) throws IOException {
        StringBuilder message = new StringBuilder(header).append('\n');
        int lines = Integer.parseInt(header.substring(header.indexOf(' ') + 1, header.length() - 1));
        for (int line = 0; line < lines; line++) {
            message.append(in.readLine()).append('\n');
        }
        return message.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<URL> urls = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("-D")) {
                String[] property = argument.substring(2).split("=", 2);
                System.setProperty(property[0], property[1]);
            } else {
                urls.add(new File(argument).toURI().toURL());
            }
        }
        URLClassLoader libraries = new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        // This encoding passes every byte on as it came.
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.ISO_8859_1));
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());

        Game game = null;
        for (String header = in.readLine(); header != null; header = in.readLine()) {
            byte[] message = wholeMessage(header, in);
            if (game == null) {
                game = new Game(libraries, out);
                game.start();
            }
            if (header.startsWith("[[CGRIG_END_GAME]")) {
                game.end();
                game = null;
                out.print("[[CGRIG_GAME_ENDED] 0]\n");
            } else {
                game.input.messages.add(message);
            }
        }
        System.exit(0);
    }
}
