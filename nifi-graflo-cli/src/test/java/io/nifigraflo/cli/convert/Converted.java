package io.nifigraflo.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.ExitStatus;
import io.nifigraflo.cli.Main;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Manifests;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a run of {@code convert} gave. */
record Converted(int status, String out, String err) {
    static final Path SHARED_DATA = Path.of(System.getProperty("project.root"), "../shared/data");

    static Converted by(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.concat(
                        Stream.of("convert"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new);
        return new Converted(Main.run(out, err, words), out.toString(), err.toString());
    }

    Manifest manifest() throws ManifestException {
        assertThat(status).as(err).isZero();
        return Manifests.parse(out);
    }

    /** The columns of the first binding. */
    List<String> columns() throws ManifestException {
        return manifest().bindings().getFirst().format().columns();
    }

    /** The message of a conversion that must have failed. */
    String refusal() {
        assertThat(status).as(out).isEqualTo(ExitStatus.FAILURE);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("defect", "invalid manifest");
        return err;
    }
}
