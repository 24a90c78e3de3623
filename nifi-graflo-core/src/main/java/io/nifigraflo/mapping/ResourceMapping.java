package io.nifigraflo.mapping;

import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Schema;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.schema.Catalog;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The mapping of one resource. Safe for concurrent use. */
public final class ResourceMapping {
    private final Schema schema;
    private final Resource resource;
    private final ResourcePlan plan;
    private final Map<Character, ResourcePlan> plansByDecimalSeparator = new ConcurrentHashMap<>();
    private final ColumnNeeds columns;

    ResourceMapping(Schema schema, Resource resource, Catalog catalog) {
        this.schema = schema;
        this.resource = resource;
        this.plan = ResourcePlan.compile(resource, catalog);
        this.columns = new ColumnNeeds(plan.scope(), plan.top());
    }

    public Resource resource() {
        return resource;
    }

    /** Whether some record could give an edge, through an edge step or by inference. */
    public boolean buildsEdges() {
        return plan.scope().buildsEdges;
    }

    public ExpectedColumns expectedColumns() {
        return columns;
    }

    /** Those of a record's top-level fields that no step reads. Empty if a step reads fields whatever their names. */
    public List<String> unusedColumns(List<String> names) {
        boolean readsAll = resource.pipeline().stream()
                .anyMatch(step -> step instanceof Step.CallOnKeys
                        || (step instanceof Step.Call call && call.takesRecord())
                        || (step instanceof Step.Descend descend && descend.key() == null));
        return readsAll ? List.of() : columns.unused(names);
    }

    /**
     * A mapper for one file.
     *
     * @param source names the file; generated ids depend on it
     */
    public RecordMapper newMapper(String source, @Nullable Character decimalSeparator) {
        if (decimalSeparator == null) {
            return new RecordMapper(plan, columns, source);
        }
        return new RecordMapper(
                plansByDecimalSeparator.computeIfAbsent(
                        decimalSeparator, separator -> ResourcePlan.compile(resource, new Catalog(schema, separator))),
                columns,
                source);
    }
}
