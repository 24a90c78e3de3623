# Local databases to try the bundle with: see docs/arangodb.md and docs/neo4j.md.
services:
  arangodb:
    image: arangodb:3.12
    environment:
      ARANGO_ROOT_PASSWORD: ${ARANGODB_PASSWORD:?set ARANGODB_PASSWORD to the password that root shall have}
    ports:
      - "127.0.0.1:8529:8529"
    volumes:
      - arangodb-data:/var/lib/arangodb3

  # Starts only when it is named. Compose checks the variables of every service, so set both passwords.
  neo4j:
    image: neo4j:2026.08.1-community
    profiles: [neo4j]
    environment:
      # Neo4j does not start without a password of at least eight characters.
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:-}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - neo4j-data:/data

volumes:
  arangodb-data:
  neo4j-data:
