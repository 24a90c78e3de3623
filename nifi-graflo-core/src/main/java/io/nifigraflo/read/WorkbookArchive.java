package io.nifigraflo.read;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Sheet;

/** A workbook as a zip archive of XML parts: checks that it is whole and within the limits, and walks its parts. */
final class WorkbookArchive implements Closeable {
    private static final Pattern RELATIONS =
            Pattern.compile("(.*/)?_rels/[^/]*workbook[^/]*\\.xml\\.rels", Pattern.CASE_INSENSITIVE);
    private static final Pattern HELD_IN_MEMORY =
            Pattern.compile(".*(sharedStrings|styles)[^/]*\\.xml", Pattern.CASE_INSENSITIVE);
    private static final int MEGABYTE = 1_000_000;

    private final ZipFile zip;
    private final Map<String, String> partById = new HashMap<>();
    private boolean hasStyles;
    private boolean hasSharedTexts;
    private boolean awaitsCalculation;

    WorkbookArchive(Path file) throws IOException {
        zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    }

    /** Must come first. */
    void check() throws IOException {
        List<? extends ZipEntry> parts = zip.stream()
                .filter(entry -> entry.getName().matches("(?i).*\\.(xml|rels)"))
                .toList();
        requireWithin(parts.stream(), Limits.MAX_WORKBOOK_BYTES, "the workbook unpacks");
        requireWithin(
                parts.stream()
                        .filter(part -> HELD_IN_MEMORY.matcher(part.getName()).matches()),
                Limits.MAX_WORKBOOK_TEXT_BYTES,
                "the workbook's texts and styles unpack");
        for (ZipEntry part : parts) {
            requireWhole(part);
        }
        Matcher relations = parts.stream()
                .map(part -> RELATIONS.matcher(part.getName()))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(
                        () -> new IOException(
                                "the file is a zip archive, but no whole .xlsx workbook; if it is an .ods or .xlsb workbook, save it as .xlsx"));
        String folder = Objects.toString(relations.group(1), "");
        walk(relations.group(), xml -> {
            String target = xml.isStartElement() ? xml.getAttributeValue(null, "Target") : null;
            if (target != null) {
                partById.put(
                        xml.getAttributeValue(null, "Id"),
                        target.startsWith("/") ? target.substring(1) : folder + target);
            }
        });
        walk("[Content_Types].xml", xml -> {
            if (xml.isStartElement()) {
                String type = String.valueOf(xml.getAttributeValue(null, "ContentType"));
                String name = String.valueOf(xml.getAttributeValue(null, "PartName"));
                hasStyles |= type.endsWith("spreadsheetml.styles+xml");
                hasSharedTexts |= type.endsWith(".sharedStrings+xml")
                        && find(name.replaceFirst("^/", "")).isPresent();
            }
        });
        walk(relations.group().replaceAll("(?i)_rels/|\\.rels$", ""), xml -> {
            if (xml.isStartElement() && xml.getLocalName().equals("calcPr")) {
                awaitsCalculation = String.valueOf(xml.getAttributeValue(null, "fullCalcOnLoad"))
                        .matches("1|true");
            }
        });
    }

    private static void requireWithin(Stream<? extends ZipEntry> parts, long limit, String what) throws IOException {
        if (parts.mapToDouble(ZipEntry::getSize).sum() > limit) {
            throw new IOException(
                    what + " to more than " + limit / MEGABYTE + " MB; split it, or save the sheet as CSV");
        }
    }

    /** Neither the JDK nor the library compares a part with its stated size and checksum. */
    private void requireWhole(ZipEntry part) throws IOException {
        CRC32 checksum = new CRC32();
        byte[] chunk = new byte[Short.MAX_VALUE];
        long size = 0;
        try (InputStream in = zip.getInputStream(part)) {
            for (int count = in.read(chunk); count >= 0 && size <= part.getSize(); count = in.read(chunk)) {
                checksum.update(chunk, 0, count);
                size += count;
            }
        }
        if (size != part.getSize() || checksum.getValue() != part.getCrc()) {
            throw new ZipException("its part " + Names.quoted(part.getName()) + " is not as it was saved");
        }
    }

    boolean hasSharedTexts() {
        return hasSharedTexts;
    }

    boolean hasStyles() {
        return hasStyles;
    }

    /** Whether a program wrote the workbook and left its formulas for a spreadsheet to calculate. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    /** Shows each XML event of a sheet to the visitor. */
    void walk(Sheet sheet, Consumer<XMLStreamReader> visitor) throws IOException {
        if (sheet.getId() == null) {
            throw new IOException("the workbook is saved as Strict Open XML; save it as an ordinary .xlsx workbook");
        }
        walk(partById.getOrDefault(sheet.getId(), sheet.getId()), visitor);
    }

    private Optional<? extends ZipEntry> find(String name) {
        return zip.stream()
                .filter(entry -> entry.getName().equalsIgnoreCase(name))
                .findFirst();
    }

    private void walk(String name, Consumer<XMLStreamReader> visitor) throws IOException {
        ZipEntry part =
                find(name).orElseThrow(() -> new ZipException("its part " + Names.quoted(name) + " is missing"));
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // Java 24 and later count each &amp; towards these limits. Without a DTD, no entity can grow.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try (InputStream in = zip.getInputStream(part)) {
            for (XMLStreamReader xml = factory.createXMLStreamReader(in); xml.hasNext(); xml.next()) {
                visitor.accept(xml);
            }
        } catch (XMLStreamException e) {
            throw new IOException("the workbook is damaged: its part " + Names.quoted(name) + " is not valid XML", e);
        } catch (BadValueException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
