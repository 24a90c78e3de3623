package io.nifigraflo.cli.convert.nebula;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A cursor over the words, strings and signs of nGQL or of a filter expression. */
final class Tokens {
    private static final Pattern TOKEN = Pattern.compile("""
            (?<comment> (?:\\#|//)[^\\n]*+ | /\\*.*?\\*/ )
            | (?<quote>["'`]) (?<quoted> (?: \\\\. | (?!\\k<quote>)[^\\\\] )*+ ) \\k<quote>
            | \\d++\\.\\d++(?:[eE][-+]?\\d++)? | [\\p{L}\\p{N}_]++ | [=!<>]= | && | \\|\\| | \\S
            """, Pattern.COMMENTS | Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|[0-7]{3}|.)", Pattern.DOTALL);

    /** @param quote the character around it, or nothing */
    record Token(String text, String quote) {
        static final Token END = new Token("", "");

        boolean is(String word) {
            return quote.isEmpty() && text.equalsIgnoreCase(word);
        }
    }

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Tokens(String source) {
        Matcher token = TOKEN.matcher(source);
        while (token.find()) {
            if (token.group("quote") != null) {
                tokens.add(new Token(unescaped(token.group("quoted")), token.group("quote")));
            } else if (token.group("comment") == null) {
                tokens.add(new Token(token.group(), ""));
            }
        }
    }

    boolean atEnd() {
        return position >= tokens.size();
    }

    Token peek() {
        return atEnd() ? Token.END : tokens.get(position);
    }

    Token next() {
        return atEnd() ? Token.END : tokens.get(position++);
    }

    /** Moves past the next token if it is one of these words. */
    boolean accept(String... words) {
        boolean found = Stream.of(words).anyMatch(peek()::is);
        if (found) {
            position++;
        }
        return found;
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(character(escape.group(1))));
    }

    private static String character(String code) {
        if (code.matches("u.{4}")) {
            return Character.toString(Integer.parseInt(code.substring(1), 16));
        }
        if (code.matches("\\d{3}")) {
            return Character.toString(Integer.parseInt(code, 8));
        }
        return code.matches("[ntrbf]") ? ("\\" + code).translateEscapes() : code;
    }
}
