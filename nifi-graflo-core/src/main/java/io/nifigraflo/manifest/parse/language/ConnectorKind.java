package io.nifigraflo.manifest.parse.language;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The kinds of connector, told apart by their keys. NiFi supplies the records of all but files. */
public enum ConnectorKind {
    FILE("regex sub_path format time_filter recursive file_type"),
    SQL("table_name|table schema_name|schema database filters joins base_alias select_columns view time_filter"
            + " row_annotations"),
    SPARQL("rdf_class endpoint_url graph_uri sparql_query rdf_file values same_as typed_objects row_annotations"),
    HTTP("path method params headers pagination timeout retries retry_backoff_factor retry_status_forcelist verify"
            + " row_annotations body values parent watermark"),
    KAFKA("topics group_id auto_offset_reset value_encoding include_headers idle_ms max_wait_ms poll_timeout_ms"
            + " row_annotations"),
    PUSH("kind records_path row_annotations");

    private final String keys;

    ConnectorKind(String keys) {
        this.keys = keys;
    }

    static String allKeys() {
        return Arrays.stream(values()).map(kind -> kind.keys).collect(Collectors.joining(" "));
    }

    /** The kinds that have this key; none for a key that all connectors share. */
    public static List<ConnectorKind> having(String key) {
        return Arrays.stream(values())
                .filter(kind -> List.of(kind.keys.split("[ |]", -1)).contains(key))
                .toList();
    }
}
