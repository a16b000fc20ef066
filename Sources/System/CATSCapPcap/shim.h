#include <errno.h>
#include <pcap/pcap.h>
