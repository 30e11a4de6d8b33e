// Test with: most-visited judge Solution.java
import java.io.*;
import java.util.*;

class Solution {
    // 8<
    /**
     * Returns the lowest of the positions 1 to n with the most visits.
     *
     * Each adjacent pair of sprints is a leg, which visits every position
     * between its ends once, both ends included.
     */
    static int mostVisited(int n, int[] sprints) {
        throw new UnsupportedOperationException("write mostVisited");
    }
    // 8<

    public static void main(String[] args) throws IOException {
        StringTokenizer words = new StringTokenizer(new String(System.in.readAllBytes()));
        int n = Integer.parseInt(words.nextToken());
        int[] sprints = new int[Integer.parseInt(words.nextToken())];
        Arrays.setAll(sprints, index -> Integer.parseInt(words.nextToken()));
        System.out.println(mostVisited(n, sprints));
    }
}
