import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program once for each request, in one JVM; mod.rs has the protocol. A new class loader
 * gives each run new static fields. Exiting before the greeting asks for cold runs. It must compile
 * as Java 8.
 */
public class MinijudgeServer {
    /** Added to the exit code of a run that left a thread or many open files behind. */
    static final int SPENT = 256;

    /** In the program's classes, these stand in for those of FileDescriptor and System. */
    public static FileDescriptor in, out, err;

    static final List<String> REDIRECTED = Arrays.asList(
        "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err",
        "java/lang/System.exit", "java/lang/IO.readln");

    /** What starts like one of these could reach past its own run. */
    static final String[] REFUSED = {
        "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.addShutdownHook",
        "java/lang/System.setPropert", "java/lang/System.clearProperty",
        "java/lang/System.getProperties", "java/lang/System.setSecurityManager",
        "java/lang/System.load", "java/lang/Thread.setDefault", "java/util/TimeZone.setDefault",
        "java/lang/ClassLoader.", "java/lang/Class.forName", "java/lang/reflect/Method.",
        "java/lang/reflect/Field.", "java/util/logging/", "sun/", "jdk/",
    };

    static final Map<String, byte[]> classes = new HashMap<>();
    static final Locale locale = Locale.getDefault();
    static Closeable[] streams;
    static BufferedReader lines;
    static Thread mainThread;
    static volatile int exitCode;
    static volatile boolean hasExited;

    static class Exit extends Error {}

    static final ThreadGroup threads = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable cause) {
            if (hasExited) return;
            if (thread == mainThread) exitCode = 1;
            super.uncaughtException(thread, cause);
        }
    };

    /** Whatever the program prints from here on, in a `finally` or another thread, is lost. */
    public static synchronized void exit(int code) throws IOException {
        if (!hasExited) exitCode = code & 255;
        hasExited = true;
        for (Closeable stream : streams) stream.close();
        throw new Exit();
    }

    /** IO's own reader would keep the input of the first run. */
    public static String readln() throws IOException {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, encodingOf("stdin")));
        return lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Paths.get(arguments[0]);
        for (Object found : Files.walk(folder).toArray()) {
            String name = folder.relativize((Path) found).toString();
            if (!name.endsWith(".class")) continue;
            name = name.substring(0, name.length() - ".class".length()).replace('/', '.');
            classes.put(name, redirect(Files.readAllBytes((Path) found)));
        }
        entryPoint(arguments[1]);
        InputStream requests = new FileInputStream("/proc/self/fd/3");
        OutputStream replies = new FileOutputStream("/proc/self/fd/4");
        byte[] request = new byte[4096];
        for (int reply = 0; ; ) {
            replies.write(ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()).putInt(reply).array());
            int length = requests.read(request);
            if (length < 0) Runtime.getRuntime().halt(0);
            int count = ByteBuffer.wrap(request).order(ByteOrder.nativeOrder()).getInt(8);
            String[] words = new String(request, 12, length - 12, "UTF-8").split("\0", -1);
            // A JVM cannot change its environment, so variables become properties.
            for (String variable : Arrays.copyOfRange(words, count, words.length - 1)) {
                System.setProperty(variable.split("=", 2)[0], variable.split("=", 2)[1]);
            }
            reply = run(entryPoint(arguments[1]), Arrays.copyOf(words, count));
        }
    }

    static Method entryPoint(String mainClass) throws Exception {
        ClassLoader loader = new ClassLoader(MinijudgeServer.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) throw new ClassNotFoundException(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        Class<?> start = loader.loadClass(mainClass);
        Method main;
        try {
            main = start.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = start.getDeclaredMethod("main");
        }
        // From Java 25 on, `main` need not be public or static, or have a parameter.
        int modifiers = main.getModifiers();
        boolean isClassic = Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && main.getParameterCount() == 1;
        boolean isModern = Double.parseDouble(System.getProperty("java.specification.version")) >= 25;
        if (!isClassic && (!isModern || Modifier.isPrivate(modifiers))) throw new NoSuchMethodException();
        main.setAccessible(true);
        return main;
    }

    /** What `main` is called on. */
    static Object receiver(Method main) throws Exception {
        if (Modifier.isStatic(main.getModifiers())) return null;
        Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(!Modifier.isPrivate(constructor.getModifiers()));
        return constructor.newInstance();
    }

    static int run(Method main, String[] arguments) throws Exception {
        openStreams();
        Locale.setDefault(locale);
        exitCode = 0;
        hasExited = false;
        mainThread = new Thread(threads, () -> {
            try {
                main.invoke(receiver(main), Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
            } catch (Throwable thrown) {
                boolean isWrapped = thrown instanceof InvocationTargetException;
                threads.uncaughtException(mainThread, isWrapped ? thrown.getCause() : thrown);
            }
        }, "main");
        mainThread.setContextClassLoader(main.getDeclaringClass().getClassLoader());
        mainThread.start();
        int patienceAfterExit = 10;
        for (Thread next = mainThread; next != null && patienceAfterExit > 0; next = nextToWaitFor()) {
            next.join(5);
            if (hasExited) patienceAfterExit--;
        }
        for (Closeable stream : streams) stream.close();
        String[] open = new File("/proc/self/fd").list();
        boolean leaksFiles = open != null && open.length > 40;
        return exitCode + (threads.activeCount() > 0 || leaksFiles ? SPENT : 0);
    }

    static Thread nextToWaitFor() {
        Thread[] alive = new Thread[threads.activeCount() + 16];
        threads.enumerate(alive);
        for (Thread thread : alive) if (thread != null && !thread.isDaemon()) return thread;
        return null;
    }

    /** Each run has descriptors of its own, since programs close theirs. */
    static void openStreams() throws IOException {
        FileInputStream input = new FileInputStream("/proc/self/fd/0");
        FileOutputStream output = new FileOutputStream("/proc/self/fd/1");
        FileOutputStream errors = new FileOutputStream("/proc/self/fd/2");
        streams = new Closeable[] {input, output, errors};
        lines = null;
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output), true, encodingOf("stdout")));
        System.setErr(new PrintStream(new BufferedOutputStream(errors), true, encodingOf("stderr")));
    }

    static String encodingOf(String stream) {
        return System.getProperty(stream + ".encoding", System.getProperty("file.encoding"));
    }

    /** Points a class file's uses of REDIRECTED at this class. The layout is that of JVMS 4.4. */
    static byte[] redirect(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] at = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[at[index] = end];
            int[] sizes = {0, 2 + file.getChar(end + 1), 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
            end += 1 + sizes[tag];
            if (sizes[tag] == 8 && tag != 1) index++;
        }
        for (int start : at) {
            if (start == 0 || bytes[start] < 9 || bytes[start] > 11) continue;
            String member = nameAt(file, at, start + 1) + "." + nameAt(file, at, start + 3);
            for (String refused : REFUSED) if (member.startsWith(refused)) throw new IOException(member);
            if (REDIRECTED.contains(member)) file.putChar(start + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(changed);
        writer.write(bytes, 0, end);
        writer.writeByte(1);
        writer.writeUTF(MinijudgeServer.class.getName());
        writer.writeByte(7);
        writer.writeChar(count);
        writer.write(bytes, end, bytes.length - end);
        return changed.toByteArray();
    }

    /** The name of the class or member whose index stands at `offset`. */
    static String nameAt(ByteBuffer file, int[] at, int offset) throws IOException {
        int text = at[file.getChar(at[file.getChar(offset)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), "UTF-8");
    }
}
