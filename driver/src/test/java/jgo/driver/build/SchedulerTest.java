package jgo.driver.build;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  @Test
  void startsTheLongestChainFirst() {
    Map<String, Integer> costs = Map.of("alone", 5, "head", 1, "tail", 9);
    Scheduler<String> scheduler =
        new Scheduler<>(
            List.of("alone", "head", "tail"),
            job -> job.equals("tail") ? List.of("head") : List.of(),
            costs::get);
    List<String> order = new ArrayList<>();
    assertTrue(scheduler.run(1, order::add));
    assertEquals(List.of("head", "tail", "alone"), order);
  }
}
