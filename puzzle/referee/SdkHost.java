import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves many games of an SDK referee from one JVM. The arguments are the referee's class path, and
 * system properties as -DNAME=VALUE.
 * INIT starts a game. CGRIG_END_GAME ends it, and is answered once another can start.
 */
public final class SdkHost {
    private static final String SDK = "com.codingame.gameengine.core.";
    private static final String GUICE = "com.google.inject.";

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

    /**
     * The messages to and from cgrig. What the referee prints is held until it waits for input, as each
     * write would wake cgrig.
     */
    private static final class Line {
        // This encoding passes every byte on as it came.
        private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.ISO_8859_1));
        private final OutputStream out = new FileOutputStream(FileDescriptor.out);
        private final ByteArrayOutputStream held = new ByteArrayOutputStream();

        /** Sends a message of our own ahead of what is held. */
        void send(String message) throws IOException {
            out.write(message.getBytes(StandardCharsets.UTF_8));
        }

        void flush() throws IOException {
            held.writeTo(out);
            held.reset();
        }

        /** The next message, or null at the end of a game. */
        byte[] receive() throws IOException {
            flush();
            String header = in.readLine();
            if (header == null) {
                System.exit(0);
            }
            StringBuilder message = new StringBuilder(header).append('\n');
            int lines = Integer.parseInt(header.substring(header.indexOf(' ') + 1, header.length() - 1));
            for (int line = 0; line < lines; line++) {
                message.append(in.readLine()).append('\n');
            }
            return header.startsWith("[[CGRIG_END_GAME]") ? null : message.toString().getBytes(StandardCharsets.ISO_8859_1);
        }
    }

    /** One game's input. The referee reads ahead and closes it, so it cannot be the real one. */
    private static final class GameInput extends InputStream {
        private final Line line;
        private byte[] current; // null once the game has ended
        private int used;

        GameInput(Line line) throws IOException {
            this.line = line;
            current = line.receive();
        }

        @Override
        public int read(byte[] into, int offset, int most) throws IOException {
            if (current != null && used == current.length) {
                current = line.receive();
                used = 0;
            }
            if (current == null) {
                return -1;
            }
            int count = Math.min(most, current.length - used);
            System.arraycopy(current, used, into, offset, count);
            used += count;
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    /** It has a thread of its own, so that its thread-local values go with it. */
    private static final class Game extends Thread {
        private final URLClassLoader libraries;
        private final Line line;
        private final GameInput input;
        private final PrintStream output;

        Game(URLClassLoader libraries, Line line) throws IOException {
            this.libraries = libraries;
            this.line = line;
            input = new GameInput(line);
            output = new PrintStream(line.held, false, StandardCharsets.UTF_8);
            setContextClassLoader(libraries);
        }

        @Override
        public void run() {
            try (GameLoader loader = new GameLoader(libraries)) {
                Class<?> main = loader.loadClass(SDK + "RefereeMain");
                setInProduction(main);
                if (lacksAllowance(loader)) {
                    output.print("[[CGRIG_NO_ALLOWANCE] 0]\n");
                }
                if ("multi".equals(System.getProperty("game.mode")) && has(loader, SDK + "GameEngineModule")) {
                    playContest(loader);
                } else {
                    main.getMethod("start", InputStream.class, PrintStream.class).invoke(null, input, output);
                }
            } catch (ReflectiveOperationException | IOException | LinkageError | RuntimeException failure) {
                // A game that is cut short fails for want of input, which is no news.
                if (input.current != null) {
                    (failure instanceof InvocationTargetException ? failure.getCause() : failure).printStackTrace();
                    System.exit(1);
                }
            }
        }

        /**
         * Starts the game as RefereeMain does, and then tells which seats are still active. A score of -1
         * does not show that: a tie-break can give it too.
         */
        private void playContest(ClassLoader loader) throws ReflectiveOperationException, IOException {
            Object manager = newManager(loader);
            Method start = loader.loadClass(SDK + "GameManager").getDeclaredMethod("start", InputStream.class, PrintStream.class);
            start.setAccessible(true);
            start.invoke(manager, input, output);
            StringBuilder seats = new StringBuilder("[[CGRIG_ACTIVE] 1]\n");
            for (Object player : (List<?>) manager.getClass().getMethod("getPlayers").invoke(manager)) {
                Method isActive = player.getClass().getMethod("isActive");
                isActive.setAccessible(true);
                seats.append((Boolean) isActive.invoke(player) ? '1' : '0');
            }
            line.send(seats + "\n");
        }
    }

    private static boolean has(ClassLoader loader, String name) {
        return loader.getResource(name.replace('.', '/') + ".class") != null;
    }

    /** The SDK and Guice are not there when this is compiled. */
    private static Object newManager(ClassLoader loader) throws ReflectiveOperationException {
        Constructor<?> newModule = loader.loadClass(SDK + "GameEngineModule").getDeclaredConstructor();
        newModule.setAccessible(true);
        Object modules = Array.newInstance(loader.loadClass(GUICE + "Module"), 1);
        Array.set(modules, 0, newModule.newInstance());
        Object injector = loader.loadClass(GUICE + "Guice").getMethod("createInjector", modules.getClass()).invoke(null, modules);
        Object type = loader.loadClass(GUICE + "util.Types").getMethod("newParameterizedType", Type.class, Type[].class)
            .invoke(null, loader.loadClass(SDK + "GameManager"), new Type[] {loader.loadClass(SDK + "AbstractPlayer")});
        Class<?> key = loader.loadClass(GUICE + "Key");
        return loader.loadClass(GUICE + "Injector").getMethod("getInstance", key)
            .invoke(injector, key.getMethod("get", Type.class).invoke(null, type));
    }

    /** SDK 4.6 asks for monitoring as later ones do, but adds no 50 ms to the limits that it sends. */
    private static boolean lacksAllowance(ClassLoader loader) {
        try {
            loader.loadClass(SDK + "GameManager").getDeclaredField("SOFT_TIMELIMIT_EXTRA");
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

    public static void main(String[] arguments) throws IOException, InterruptedException {
        // Log4j would otherwise set itself up again for each game's class loader, and keep that for good.
        System.setProperty("Log4jContextSelector", "org.apache.logging.log4j.core.selector.BasicContextSelector");
        System.setProperty("log4j2.disable.jmx", "true");
        // Guice would take a stack trace for each binding.
        System.setProperty("guice_include_stack_traces", "OFF");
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
        Line line = new Line();
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                line.flush();
            } catch (IOException gone) {
                // Nobody is left to read it.
            }
        }));
        while (true) {
            Game game = new Game(libraries, line);
            game.start();
            game.join();
            while (game.input.current != null) {
                game.input.current = line.receive();
            }
            line.held.reset();
            line.send("[[CGRIG_GAME_ENDED] 0]\n");
        }
    }
}
