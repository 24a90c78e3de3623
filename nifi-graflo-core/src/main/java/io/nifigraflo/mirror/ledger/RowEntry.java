package io.nifigraflo.mirror.ledger;

import io.nifigraflo.mirror.row.ShortDigest;
import io.nifigraflo.mirror.row.Version;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of one row.
 *
 * @param digest of what it gives; null unless all of that has been written, so that the same version may be tried again
 * @param deletedAt milliseconds from 1970; null while the row is present
 */
record RowEntry(
        Version version, @Nullable String digest, @Nullable Long deletedAt, List<Claim> claims) {

    static String section(String resource) {
        return "rows:" + LedgerJson.keyPart(resource);
    }

    static String key(String resource, String rowKey) {
        return section(resource) + "/" + ShortDigest.of(rowKey);
    }

    boolean isPresent() {
        return deletedAt == null;
    }

    boolean isComplete() {
        return digest != null || deletedAt != null;
    }

    boolean hasLingeringClaims() {
        return claims.stream().anyMatch(Claim::lingers);
    }

    RowEntry incomplete() {
        return new RowEntry(version, null, deletedAt, claims);
    }

    String encoded() {
        return LedgerJson.list(
                version.toString(),
                digest,
                deletedAt,
                claims.stream().map(Claim::encoded).toList());
    }

    static RowEntry decode(String json) {
        List<?> parts = LedgerJson.parseList(json);
        return new RowEntry(
                Objects.requireNonNull(Version.parse(parts.getFirst())),
                (String) parts.get(1),
                (Long) parts.get(2),
                ((List<?>) parts.get(3))
                        .stream().map(claim -> Claim.decode((List<?>) claim)).toList());
    }
}
