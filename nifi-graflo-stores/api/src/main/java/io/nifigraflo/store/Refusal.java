package io.nifigraflo.store;

/** An element that the database will never take, by its position in the write. */
public record Refusal(int position, String reason) {}
