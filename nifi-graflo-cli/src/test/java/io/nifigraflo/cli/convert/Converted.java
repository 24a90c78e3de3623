package io.nifigraflo.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import java.util.List;
import java.util.stream.Stream;

/** What a run of {@code convert} gave. */
record Converted(int status, String out, String err) {
    static Converted by(Object... arguments) {
        Cli.Result result = Cli.run(
                Stream.concat(Stream.of("convert"), Stream.of(arguments)).toArray());
        return new Converted(result.status(), result.out(), result.err());
    }

    /** The output of a conversion that must have worked. */
    String text() {
        assertThat(status).as(err).isZero();
        return out;
    }

    Manifest manifest() throws ManifestException {
        return Manifests.parse(text());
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
