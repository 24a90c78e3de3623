package io.nifigraflo.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file's text, which can be looked at before it is read. Unlike the JDK's readers, it hands out all that precedes an
 * invalid byte before it fails, so that whoever counts lines can name the right one.
 */
final class TextReader extends Reader {
    private static final int BUFFER_SIZE = 16_384;
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
    private CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
    private boolean ended;

    private TextReader(InputStream in, Charset encoding) {
        this.in = in;
        this.decoder = encoding.newDecoder();
    }

    /** The text, unpacked if it is gzipped, and without a byte order mark. */
    static TextReader open(InputStream file, Charset encoding) throws IOException {
        PushbackInputStream in = new PushbackInputStream(file, GZIP_MAGIC.length) {
            /** At zero, Java 21 would drop the later members of concatenated gzip files. */
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] start = in.readNBytes(GZIP_MAGIC.length);
        in.unread(start);
        TextReader text =
                new TextReader(Arrays.equals(start, GZIP_MAGIC) ? new GZIPInputStream(in, BUFFER_SIZE) : in, encoding);
        if (text.preview(1).startsWith("\ufeff")) {
            text.discard(1);
        }
        return text;
    }

    /** The first characters, fewer only if the file is shorter. They are still to be read. */
    String preview(int length) throws IOException {
        try {
            boolean more = true;
            while (more && chars.remaining() < length) {
                more = decodeMore();
            }
        } catch (IOException e) {
            throw atLine((chars + ".").lines().count(), e);
        }
        return chars.subSequence(0, Math.min(length, chars.remaining())).toString();
    }

    /** Drops characters that {@link #preview} has shown. */
    void discard(int count) {
        chars.position(chars.position() + count);
    }

    /** The same failure, said of the line on which it arose. */
    static IOException atLine(long line, IOException failure) {
        return new IOException("line " + line + ": " + failure.getMessage(), failure);
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        if (!chars.hasRemaining() && !decodeMore()) {
            return -1;
        }
        int count = Math.min(length, chars.remaining());
        chars.get(target, offset, count);
        return count;
    }

    /** Adds at least one character, unless the file has ended. */
    private boolean decodeMore() throws IOException {
        int had = chars.remaining();
        chars = had > chars.capacity() / 2
                ? CharBuffer.allocate(chars.capacity() * 2).put(chars)
                : chars.compact();
        try {
            while (true) {
                CoderResult result = decoder.decode(bytes, chars, ended);
                if (chars.position() > had) {
                    return true;
                }
                if (result.isError()) {
                    throw new IOException("the bytes are not valid " + decoder.charset() + "; save the file as "
                            + decoder.charset() + ", or set the resource's encoding, as in encoding: windows-1252");
                }
                if (ended) {
                    return false;
                }
                readBytes();
            }
        } finally {
            chars.flip();
        }
    }

    private void readBytes() throws IOException {
        bytes.compact();
        try {
            int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
            ended = count < 0;
            bytes.position(bytes.position() + Math.max(0, count)).flip();
        } catch (EOFException | ZipException e) {
            throw new IOException("the file is cut short or damaged: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
