package io.nifigraflo.yaml;

import java.util.Map;

/** The keys that one kind of map may have. */
public interface Keys {

    /** What messages call such a map. */
    String title();

    /** Every spelling of every key, and the main spelling that it stands for. */
    Map<String, String> spellings();

    /** What to do about a key that resembles none of these. It is added to the message. */
    String advice(String key);
}
