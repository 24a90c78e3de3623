package io.nifigraflo.processors.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrailerTest {
    @TempDir
    private Path folder;

    @Test
    void aWorkbookIsWholeOnlyWithItsLastByte() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
        }
        assertWholeOnlyInFull("a.xlsx", bytes.toByteArray());
    }

    @Test
    void parquetIsWholeOnlyWithItsLastByte() throws IOException {
        assertWholeOnlyInFull("a.parquet", "PAR1 pages\nfooter PAR1".getBytes(StandardCharsets.UTF_8));
    }

    private void assertWholeOnlyInFull(String name, byte[] bytes) throws IOException {
        for (int length = 0; length <= bytes.length; length++) {
            Path file = Files.write(folder.resolve(name), Arrays.copyOf(bytes, length));
            assertThat(FileEnding.isWhole(file)).as("%d bytes", length).isEqualTo(length == bytes.length);
        }
    }
}
