package io.nifigraflo.cli.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.StringReader;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class GraphMlExportTest {
    private static Cli.Result result;
    private static Document document;

    @BeforeAll
    static void export(@TempDir Path scratch) throws Exception {
        result = Cli.run("export", Graphs.load("odd", scratch), "--format", "graphml")
                .expect(0);
        document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(result.out())));
    }

    @Test
    void aParserReadsEachValueAsItIsStored() throws XPathExpressionException {
        assertThat(value("person_2:007", "name")).isEqualTo(" Ada \"A\", \\\r\nLovelace ");
        assertThat(value("person_2:007", "serial")).isEqualTo("123456789012345678901234567890");
        assertThat(value("person_2:007", "address")).isEqualTo("{\"city\":\"Bern\"}");
        assertThat(value("person_2:7", "name")).isEqualTo("=1+1");
        assertThat(value("_seat_:a=2Cb,1", "_type")).isEqualTo("../seat: 座");
        assertThat(value("_seat_:a=2Cb,1", "label")).isEqualTo("a,b, 1");
    }

    @Test
    void keysHaveTypes() throws XPathExpressionException {
        assertThat(find("//key[@attr.name='number']/@attr.type")).isEqualTo("long");
        assertThat(find("//key[@attr.name='weight (kg.)']/@attr.type")).isEqualTo("double");
        assertThat(find("//key[@attr.name='id']/@attr.type")).isEqualTo("string");
    }

    @Test
    void everyEdgeJoinsTwoNodes() throws XPathExpressionException {
        assertThat(find("count(//edge[@source=//node/@id and @target=//node/@id])"))
                .isEqualTo("3");
        assertThat(find("count(//edge[data[@key=//key[@attr.name='_relation']/@id]='person'])"))
                .isEqualTo("2");
    }

    @Test
    void whatXmlCannotHoldIsEscapedAndNamed() throws XPathExpressionException {
        assertThat(value("person_2:a=20b", "name")).isEqualTo("bell\\u0007 <&> " + (char) 0x202e);
        assertThat(result.err()).contains("\"name\" of \"person\" has control characters", "\"size\"", "\"tags\"");
    }

    private static String value(String node, String name) throws XPathExpressionException {
        return find("//node[@id='" + node + "']/data[@key=//key[@attr.name='" + name + "']/@id]");
    }

    private static String find(String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, document);
    }
}
