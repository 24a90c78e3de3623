# A local ArangoDB to try the bundle with, and to run the store contract against: see docs/arangodb.md.
services:
  arangodb:
    image: arangodb:3.12
    environment:
      ARANGO_ROOT_PASSWORD: ${ARANGODB_PASSWORD:?set ARANGODB_PASSWORD to the password that root shall have}
    ports:
      - "127.0.0.1:8529:8529"
    volumes:
      - arangodb-data:/var/lib/arangodb3

volumes:
  arangodb-data:
