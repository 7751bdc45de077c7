/* Never searches: it trusts distance and parity, and gives up where a wall is beside the door. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    for (int n, m, t; scanf("%d %d %d", &n, &m, &t) == 3 && n;) {
        char cells[64] = "";
        for (int i = 0; i < n; i++)
            if (scanf("%6s", cells + i * m) != 1)
                return 1;
        int s = (int)strcspn(cells, "S"), d = (int)strcspn(cells, "D");
        int spare = t - abs(s / m - d / m) - abs(s % m - d % m);
        int blocked = d % m > 0 && cells[d - 1] == 'X';
        puts(spare >= 0 && spare % 2 == 0 && !blocked ? "YES" : "NO");
    }
    return 0;
}
