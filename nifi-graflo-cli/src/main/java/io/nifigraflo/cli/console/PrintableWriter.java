package io.nifigraflo.cli.console;

import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;

/**
 * Keeps users' data from steering the terminal. Control characters other than line feed and tab, and those that change
 * the direction of text, are written as the escapes that JSON and quoted YAML read back as the same character.
 */
public final class PrintableWriter extends Writer {
    private final Writer out;

    public PrintableWriter(Writer out) {
        this.out = out;
    }

    static boolean steersTerminal(int character) {
        return (Character.isISOControl(character) && character != '\n' && character != '\t')
                || (character >= 0x202a && character <= 0x202e)
                || (character >= 0x2066 && character <= 0x2069);
    }

    static String escape(char character) {
        return "\\u" + HexFormat.of().toHexDigits(character);
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int plainFrom = offset;
        for (int i = offset; i < offset + length; i++) {
            if (steersTerminal(text[i])) {
                out.write(text, plainFrom, i - plainFrom);
                out.write(escape(text[i]));
                plainFrom = i + 1;
            }
        }
        out.write(text, plainFrom, offset + length - plainFrom);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    /** Leaves the standard stream open. */
    @Override
    public void close() throws IOException {
        flush();
    }
}
