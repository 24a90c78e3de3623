package io.nifigraflo.cli.convert.nebula;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The types that a relation joins, as {@code --edge} gives them. */
public record EdgeEnds(String relation, String source, String target) {
    private static final Pattern FORM = Pattern.compile("([^=]+)=([^:]+):(.+)");

    public static final class Parser implements ITypeConverter<EdgeEnds> {
        @Override
        public EdgeEnds convert(String argument) {
            Matcher parts = FORM.matcher(argument);
            if (!parts.matches()) {
                throw new TypeConversionException("write it as in watched=user:movie");
            }
            return new EdgeEnds(parts.group(1), parts.group(2), parts.group(3));
        }
    }
}
