package adapter;

/**
 * How an engine spells its extensions, where the two differ.
 *
 * @param saveBefore the attribute that ends the transaction before an activity
 * @param saveAfter the attribute that ends it after one
 * @param mapsTasks whether a task or a catch event can have an `inputOutput`
 */
public record Vendor(String namespace, String saveBefore, String saveAfter, boolean mapsTasks) {}
