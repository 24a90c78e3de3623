package io.nifigraflo.store.arangodb;

import org.apache.nifi.components.DescribedValue;

/** How the store logs in. */
enum Authentication implements DescribedValue {
    PASSWORD("Password", "A user and password. An ArangoDB access token works as the password."),
    TOKEN("Token", "A JSON Web Token. It is not renewed when it expires."),
    NONE("None", "For a server that has authentication turned off.");

    private final String displayName;
    private final String description;

    Authentication(String displayName, String description) {
        this.displayName = displayName;
        this.description = description;
    }

    @Override
    public String getValue() {
        return name();
    }

    @Override
    public String getDisplayName() {
        return displayName;
    }

    @Override
    public String getDescription() {
        return description;
    }
}
