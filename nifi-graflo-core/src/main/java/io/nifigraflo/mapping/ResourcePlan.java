package io.nifigraflo.mapping;

import io.nifigraflo.manifest.Resource;
import io.nifigraflo.schema.Catalog;
import java.util.List;
import java.util.function.Consumer;

/** A compiled resource. It holds nothing of any one record, so concurrent tasks share it. */
record ResourcePlan(Scope scope, List<Consumer<Frame>> casts, Level top, Inference inference) {

    static ResourcePlan compile(Resource resource, Catalog catalog) {
        Scope scope = new Scope(resource, catalog);
        return new ResourcePlan(
                scope,
                new Transforms(scope).casts(),
                new Level(scope, resource.pipeline(), resource.filters()),
                new Inference(scope));
    }

    /** False if the resource's filters turn the record away. */
    boolean run(Frame root, Findings findings) {
        for (int i = 0; i < casts.size(); i++) {
            casts.get(i).accept(root);
        }
        if (!top.run(root, findings)) {
            return false;
        }
        for (int i = 0; i < findings.edgeSites.size(); i++) {
            Findings.EdgeSite site = findings.edgeSites.get(i);
            for (int j = 0; j < site.plans().size(); j++) {
                site.plans().get(j).run(findings.occurrences, site, findings);
            }
        }
        inference.run(root, findings);
        return true;
    }
}
