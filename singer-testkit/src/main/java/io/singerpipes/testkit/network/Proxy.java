package io.singerpipes.testkit.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.singerpipes.testkit.process.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import javax.net.ServerSocketFactory;

/** Passes TCP connections on to a port on loopback, and does to them what its {@link Meddler} says. */
public final class Proxy implements AutoCloseable {
    private final ServerSocket listener;
    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> forgotten = ConcurrentHashMap.newKeySet();
    private volatile Supplier<Meddler> meddlers = () -> (toServer, bytes) -> Action.PASS;

    /** What happens to some bytes of a connection. */
    public enum Action {
        PASS,
        /** The bytes are lost, and both ends are closed. */
        CUT,
        /** Nothing more passes in this direction, and both ends stay open. */
        STALL
    }

    /** Watches one connection. It may sleep to delay it, or change the bytes that pass. */
    @FunctionalInterface
    public interface Meddler {
        Action see(boolean toServer, byte[] bytes) throws InterruptedException;
    }

    public Proxy(int serverPort) {
        this(serverPort, ServerSocketFactory.getDefault());
    }

    /** A proxy whose clients speak TLS. */
    public Proxy(int serverPort, Certificate certificate) {
        this(serverPort, certificate.serverContext().getServerSocketFactory());
    }

    private Proxy(int serverPort, ServerSocketFactory factory) {
        this.serverPort = serverPort;
        this.listener = Unchecked.get(() -> factory.createServerSocket(0, 128, InetAddress.getLoopbackAddress()));
        Unchecked.inBackground(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Gives each later connection a meddler of its own. */
    public Proxy meddle(Supplier<Meddler> perConnection) {
        meddlers = perConnection;
        return this;
    }

    /** Stops reading from the first client that sends more than {@code limit} bytes, as a server does that hangs. */
    public Proxy stallOnceAfter(long limit) {
        AtomicBoolean stalled = new AtomicBoolean();
        return meddle(() -> {
            AtomicLong sent = new AtomicLong();
            return (toServer, bytes) -> toServer && sent.addAndGet(bytes.length) > limit && !stalled.getAndSet(true)
                    ? Action.STALL
                    : Action.PASS;
        });
    }

    /** Cuts every open connection, and makes the server refuse later logins by changing a letter of {@code credential}. */
    public void revoke(String credential) {
        meddle(() -> (toServer, bytes) -> {
                    int at = toServer ? new String(bytes, ISO_8859_1).indexOf(credential) : -1;
                    if (at >= 0) {
                        bytes[at + credential.length() - 1] = 'Z';
                    }
                    return Action.PASS;
                })
                .cutAll();
    }

    /** Lets nothing more pass through the open connections and tells neither end, as a firewall does that forgets them. */
    public void forgetAll() {
        forgotten.addAll(sockets);
    }

    /** Cuts every open connection. */
    public void cutAll() {
        sockets.forEach(this::cut);
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        cutAll();
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket client = listener.accept();
            sockets.add(client);
            try {
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                sockets.add(server);
                Meddler meddler = meddlers.get();
                Unchecked.inBackground(() -> pump(client, server, true, meddler));
                Unchecked.inBackground(() -> pump(server, client, false, meddler));
            } catch (IOException serverIsDown) {
                cut(client);
            }
        }
    }

    private void pump(Socket from, Socket to, boolean toServer, Meddler meddler)
            throws IOException, InterruptedException {
        Action action = Action.PASS;
        try {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[64 << 10];
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                byte[] bytes = Arrays.copyOf(buffer, count);
                action = forgotten.contains(from) ? Action.STALL : meddler.see(toServer, bytes);
                if (action != Action.PASS) {
                    break;
                }
                to.getOutputStream().write(bytes);
            }
        } finally {
            if (action != Action.STALL) {
                cut(from);
                cut(to);
            }
        }
    }

    private void cut(Socket socket) {
        sockets.remove(socket);
        Unchecked.run(socket::close);
    }
}
