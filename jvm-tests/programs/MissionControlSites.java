import java.io.File;
import org.openjdk.jmc.common.IMCFrame;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.item.IAttribute;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.common.unit.IUnit;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.flightrecorder.JfrAttributes;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.jdk.JdkAttributes;
import org.openjdk.jmc.flightrecorder.jdk.JdkFilters;

/**
 * Reads a recording with JDK Mission Control's library.
 *
 * <p>Usage: {@code MissionControlSites FILE}. Prints {@code EVENT WEIGHT SITE} for each allocation (bytes),
 * monitor wait (nanoseconds) and CPU sample (1).
 */
public final class MissionControlSites {
    public static void main(String[] args) throws Exception {
        IItemCollection all = JfrLoaderToolkit.loadEvents(new File(args[0]));
        print("alloc", all.apply(JdkFilters.OBJ_ALLOC), JdkAttributes.SAMPLE_WEIGHT, UnitLookup.BYTE);
        print("alloc", all.apply(JdkFilters.ALLOC_INSIDE_TLAB), JdkAttributes.TLAB_SIZE, UnitLookup.BYTE);
        print("alloc", all.apply(JdkFilters.ALLOC_OUTSIDE_TLAB), JdkAttributes.ALLOCATION_SIZE, UnitLookup.BYTE);
        print("lock", all.apply(JdkFilters.MONITOR_ENTER), JfrAttributes.DURATION, UnitLookup.NANOSECOND);
        print("cpu", all.apply(JdkFilters.EXECUTION_SAMPLE), null, null);
    }

    static void print(String event, IItemCollection items, IAttribute<IQuantity> weight, IUnit unit) {
        for (IItemIterable ofType : items) {
            for (IItem item : ofType) {
                IMCStackTrace stack = JfrAttributes.EVENT_STACKTRACE.getAccessor(ofType.getType()).getMember(item);
                IMCFrame leaf = stack.getFrames().get(0);
                long amount = weight == null
                        ? 1
                        : weight.getAccessor(ofType.getType()).getMember(item).clampedLongValueIn(unit);
                String method = leaf.getMethod().getType().getFullName() + "." + leaf.getMethod().getMethodName();
                System.out.println(event + " " + amount + " " + method + ":" + leaf.getFrameLineNumber());
            }
        }
    }
}
