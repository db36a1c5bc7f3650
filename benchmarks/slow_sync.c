/* Preloaded into a process, this makes each of its syncs take 10 ms longer, as on a spinning or network disk. */
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(10000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(10000);
    return syscall(SYS_fdatasync, file);
}
