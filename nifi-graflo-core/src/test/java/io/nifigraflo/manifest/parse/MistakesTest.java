package io.nifigraflo.manifest.parse;

import static io.nifigraflo.manifest.parse.Samples.onlyProblem;
import static io.nifigraflo.manifest.parse.Samples.problems;
import static io.nifigraflo.manifest.parse.Samples.schema;
import static io.nifigraflo.manifest.parse.Samples.steps;
import static io.nifigraflo.manifest.parse.Samples.withBindings;
import static io.nifigraflo.manifest.parse.Samples.withModel;
import static io.nifigraflo.manifest.parse.Samples.withProfile;
import static io.nifigraflo.manifest.parse.Samples.withResource;
import static io.nifigraflo.manifest.parse.Samples.withSteps;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gives one message, which says what is wrong. */
class MistakesTest {

    private static void assertOnly(String yaml, String expected) {
        assertThat(onlyProblem(yaml).toString()).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            identity: id                                              | expected a list, but found "id"
            description: d                                            | needs an identity
            identity: [id], dbname: x                                 | use schema.db_profile.vertex_storage_names
            identity: [id], indexes: []                               | use schema.db_profile.vertex_indexes
            identity: [id], transforms: []                            | it belongs in ingestion_model
            properties: [{name: a, type: INTT}]                       | did you mean "INT"?
            properties: [{name: a, type: LIST}]                       | "item_type" is missing
            properties: [{name: a, type: LIST, item_type: LIST}]      | unknown value "LIST"
            properties: [{name: a, type: LIST, item_type: INT}]       | cannot be part of an identity
            properties: [{name: a, type: INT, separator: ;}]          | needs type: LIST
            properties: [{name: a, format: yyyy}]                     | needs the type DATETIME
            properties: [{name: a, type: DATETIME, format: jjj}]      | properties[0].format
            properties: [{name: a, type: INT}, {name: a, type: BOOL}] | both as INT and as BOOL
            properties: [null]                                        | if you mean the text null, quote it
            properties: [_type]                                       | from: {original_type: _type}
            properties: [_blank_ids]                                  | is reserved
            properties: [_source.host]                                | from: {original_source.host: _source.host}
            identity: [_target.id]                                    | is reserved
            properties: [_exact]                                      | is reserved
            identity: [id], properties: [_key]                        | unless it is the whole identity
            identity: [id, _key]                                      | unless it is the whole identity
            blank: true, assigned: true                               | blank and assigned exclude each other
            blank: true, identity: [a, b]                             | exactly one
            blank: true, secondary_identities: [a]                    | cannot be used on a blank type
            hash_identity_properties: [a], properties: [{name: id, type: UUID}] | holds the generated id
            identity_funnel: {branches: []}                           | must not be empty
            identity_funnel: {branches: [{id: x, fields: [a], when_all_present: [c]}]} | not among the branch's fields
            identity_funnel: {branches: [{id: x, fields: [a]}, {id: x, fields: [b]}]}  | declared twice
            identity_funnel: {digest: md5, branches: [{id: x, fields: [a]}]}           | choose from "sha256"
            identity: [id], secondary_identities: [a, {name: secondary_0, fields: [b]}] | declared twice
            """)
    void inAVertexType(String keys, String expected) {
        assertOnly(schema("{name: v, " + keys + "}", "{source: v, target: v}"), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {field: a, cmp_operator: '=', value: 1}                   | did you mean
            {field: a, cmp_operator: '=='}                            | use IS_NULL or IS_NOT_NULL
            {field: a, cmp_operator: '==', value: [1, 2]}             | for several, use IN
            {field: a, cmp_operator: '==', foo: __ne__, value: 1}     | two different operators
            {field: a, cmp_operator: IS_NULL, value: 1}               | takes no value
            {field: a, cmp_operator: IN, value: [{b: 1}]}             | but found a map
            {feild: a, cmp_operator: IS_NULL}                         | did you mean "field"?
            {ANDD: [[IS_NULL, null, a]]}                              | did you mean "AND"?
            {AND: []}                                                 | but has 0
            {IF_THEN: [[IS_NULL, null, a]]}                           | needs two conditions
            {operator: XOR, deps: [[IS_NULL, null, a]]}               | did you mean "OR"?
            ['>', 1]                                                  | [operator, value, field]
            """)
    void inAFilter(String condition, String expected) {
        assertOnly(withResource("pipeline: [], filters: [" + condition + "]"), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {source: v, target: w}                                    | unknown vertex type "w"
            {source: v}                                               | "target" is missing
            {source: v, target: v}, {source: v, target: v}            | declared twice
            {source: v, target: v, properties: [_relation]}           | properties_from: {original_relation: _relation}
            {source: v, target: v, identities: [[source, relation]]}  | add target to the list
            {source: v, target: v, identities: [target, day]}         | add source to the list
            {source: v, target: v, properties: [_target.x]}           | is reserved
            {source: v, target: v, identities: [[_key]]}              | is reserved
            """)
    void inAnEdgeType(String edges, String expected) {
        assertOnly(schema("{name: v, identity: [id]}", edges), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            vertex_storage_names: {town: person}                      | also that of the type "person"
            vertex_storage_names: {twon: towns}                       | did you mean "town"?
            vertex_indexes: {town: [{fields: [a, b], type: fulltext}]} | has one field
            edge_specs: [{source: person, target: town, relation: lives_on}] | did you mean "lives_in"?
            """)
    void inTheProfile(String keys, String expected) {
        assertOnly(withProfile(keys), expected);
    }

    @Test
    void aNameThatOnlySomeStoresForbidIsNoMistake() {
        assertThat(problems(schema("{name: Side Effect, identity: [id]}", ""))).isEmpty();
        assertThat(problems(withProfile("vertex_storage_names: {plot: town_person_edges}")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            person                                                    | expected a step
            {role: r}                                                 | a step needs one of the keys
            {vertx: town}                                             | did you mean "vertex"?
            {vertex_ruoter: {type_field: k}}                          | did you mean "vertex_router"?
            {vertex_router: null, type_field: k}                      | indent it further
            {vertex: town, type_map: {}}                              | it belongs in a router
            {vertex: town, from: {a: b}, from_doc: {a: b}}            | mean the same
            {vertex: town, from: {_type: a}}                          | is reserved
            {vertex: town, from: {_key: a}}                           | unless it is the whole identity
            {vertex: town, keep_fields: [nmae]}                       | did you mean "name"?
            {vertex: plot, lookup_only: true}                         | no edge of this resource can use it
            {vertex: twon, role: t}, {from: person, target_role: t}   | did you mean "town"?
            {type_field: k, vertex_types: [person], lookup_only: [town]} | not among this router
            {type_field: k, type_map: {A: twon}}                      | did you mean "town"?
            {type_field: k, vertex_from_map: {twon: {}}}              | did you mean "town"?
            {type_field: k, type_map: {A: plot}, type_separator: ':'} | gives a single id
            {among: [town]}                                           | needs a role
            {among: [town], role: t}                                  | no edge step at this level uses its role
            {among: [], role: t}, {from: person, target_role: t}      | must not be empty
            {among: [town], role: t, type_field: k}, {from: person, target_role: t}   | cannot be used with among
            {among: [town], role: t, from: {idd: x}}, {from: person, target_role: t}  | did you mean "id"?
            {among: [person], role: t}, {from: person, target_role: t, target_match: by_name} | found by its identity
            {key: k, any_key: true, apply: []}                        | cannot be used with any_key
            {key: k}                                                  | "pipeline" is missing
            {transform: {}}                                           | needs rename or call
            {rename: {a: b}, call: {}}                                | a step of its own
            {from: person, to: town}                                  | no step at or below this level
            {key: k, apply: [{vertex: town}, {from: person, to: town}]} | pipeline[1].apply[1].from
            {from: person, target_role: slef}                         | did you mean "self"?
            {key: k, apply: [{vertex: town, role: t}]}, {from: person, target_role: t} | no step at this level has
            {edge: {from: person}}                                    | needs target (a type) or target_role
            {from: person, to: person, target_role: self}             | either a type or a role
            {edge: {relation: r, links: [{from: person, to: person}]}} | links, which inherit nothing
            {from: person, to: person, relation_map: {a: b}}          | needs relation_field
            {from: person, to: person, relation: r, relation_field: f} | either could name the edge
            {vertex: town, from: {_source.host: a}}                   | is reserved
            {from: person, to: person, properties_from: {_target.x: r}} | is reserved
            {from: person, to: person, vertex_weights: [{name: person, map: {age: _source.age}}]} | is reserved
            {from: person, to: person, vertex_weights: [{name: person, filter: {aeg: 3}}]}   | did you mean "age"?
            {from: person, to: person, match_source: slef}            | did you mean "self"?
            {from: person, to: person, target_match: by_nam}          | did you mean "by_name"?
            {from: person, to: person, properties_from: {_relation: r}} | is reserved
            {from: person, to: person, vertex_weights: [{name: town}]} | no step of this resource gives
            {from: person, to: person, vertex_weights: [{name: person, fields: [aeg]}]}      | did you mean "age"?
            {from: person, to: person, vertex_weights: [{name: person, map: {age: _key}}]}   | is reserved
            {vertex: town}, {from: person, to: town, relation: lives_in, properties: [{name: since, type: BOOL}]} | INT in the schema
            """)
    void inAStep(String steps, String expected) {
        assertOnly(withSteps("{vertex: person, role: self}, " + steps), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            module: os, foo: system, input: a                         | unknown module "os"
            module: nifi_graflo, foo: uper, input: a                  | did you mean "upper"?
            foo: upper, input: a                                      | "module" is missing
            module: nifi_graflo, foo: prefix, input: a                | prefix
            input: a                                                  | needs a function
            input: a, output: b, params: {c: d}                       | needs a function
            use: lod, input: a                                        | did you mean "loud"?
            use: loud, module: builtins, foo: int, input: a           | cannot be used with use
            use: loud, output: a                                      | only below a descend
            use: loud, input: [a, b]                                  | add strategy: each
            use: loud, input: [a, b], output: c, strategy: each       | an output of its own
            use: loud, input: a, strategy: all                        | takes no input
            use: loud, input: a, input_groups: [b]                    | cannot be used with input
            use: loud, input: a, output_groups: [b]                   | needs input_groups
            use: loud, input: [a, b], dress: {key: k, value: v}       | exactly one input
            use: loud, input: a, dress: {key: k}                      | "value" is missing
            use: loud, input: a, keys: [b]                            | needs target: keys
            use: loud, input: a, target: keys                         | cannot be used with target: keys
            use: loud, target: keys, keys: {names: [a]}               | needs mode
            """)
    void inACall(String keys, String expected) {
        assertOnly(
                withModel("transforms: [{name: loud, module: nifi_graflo, foo: upper}],"
                        + " resources: [{name: r, pipeline: [{call: {" + keys + "}}]}]"),
                expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            types: {a: integer}                                       | unknown type "integer"
            encoding: utf-9                                           | did you mean "utf-8"?
            extra_weights: [{edge: e}]                                | use vertex_weights
            merge_collections: [twon]                                 | did you mean "town"?
            infer_edge_only: [{source: town, target: person}]         | declares no edge from "town" to "person"
            infer_edge_only: &e [{source: person, target: town}], infer_edge_except: *e | cannot be used with
            """)
    void inAResource(String keys, String expected) {
        assertOnly(withResource("pipeline: [], " + keys), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            regex: '*.csv'                                            | write .* instead of *
            regex: a, path: data                                      | did you mean "sub_path"?
            base: shelf                                               | unknown connector template "shelf"
            format: {type: avro}                                      | choose from "csv"
            format: {type: json, delimiter: ;}                        | only for CSV and TSV
            format: {type: csv, records: a}                           | only for JSON
            format: {records: a, sheet: b}                            | only for workbooks
            format: {type: parquet, null_values: NA}                  | only for CSV, TSV and workbooks
            format: {delimiter: tab}                                  | expected one character
            format: {delimiter: ;, comment: ;}                        | is already the delimiter
            format: {header: false}                                   | needs columns
            format: {columns: [a]}                                    | whether the first row is data
            format: {header: false, columns: [a, a]}                  | named twice
            format: {header: false, columns: [..., a]}                | must come last
            """)
    void inAConnector(String keys, String expected) {
        assertOnly(withBindings("connectors: [{resource_name: r, " + keys + "}]"), expected);
    }

    @Test
    void aConnectorMustFeedADeclaredResource() {
        assertOnly(withBindings("connectors: [{regex: a}]"), "needs resource_name");
        assertOnly(withBindings("connectors: [{resource_name: other}]"), "unknown resource \"other\"");
        assertOnly(withBindings("resource_connector: [{resource: r, connector: c}]"), "unknown connector \"c\"");
    }

    @Test
    void aNamedTransformIsCheckedThoughNothingUsesIt() {
        assertOnly(withModel("transforms: [{name: t, module: mine, foo: f}]"), "unknown module");
    }
}
