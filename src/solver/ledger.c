#include "solver/ledger.h"

#include <assert.h>

void ledger_init(struct ledger *ledger, uint64_t limit) {
    *ledger = (struct ledger){
        .limit = limit, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

void ledger_destroy(struct ledger *ledger) {
    assert(ledger->reserved == 0);
    pthread_cond_destroy(&ledger->changed);
    pthread_mutex_destroy(&ledger->lock);
}

bool ledger_reserve(struct ledger *ledger, uint64_t bytes) {
    if (bytes > ledger->limit)
        return false;
    pthread_mutex_lock(&ledger->lock);
    uint64_t turn = ledger->asked++;
    while (turn != ledger->served || bytes > ledger->limit - ledger->reserved)
        pthread_cond_wait(&ledger->changed, &ledger->lock);
    ledger->served++;
    ledger->reserved += bytes;
    pthread_cond_broadcast(&ledger->changed);
    pthread_mutex_unlock(&ledger->lock);
    return true;
}

void ledger_release(struct ledger *ledger, uint64_t bytes) {
    pthread_mutex_lock(&ledger->lock);
    assert(bytes <= ledger->reserved);
    ledger->reserved -= bytes;
    pthread_cond_broadcast(&ledger->changed);
    pthread_mutex_unlock(&ledger->lock);
}
