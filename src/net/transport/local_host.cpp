#include <asio/ip/address_v4.hpp>
#include <talus/net/server.hpp>

#ifdef _WIN32
#include <iphlpapi.h>
#else
#include <ifaddrs.h>
#include <net/if.h>
#endif

namespace talus {

std::string local_host() {
#ifdef _WIN32
    constexpr std::size_t room = 256;
    std::vector<IP_ADAPTER_ADDRESSES> all(room);
    ULONG bytes = room * sizeof(IP_ADAPTER_ADDRESSES);
    if (GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, all.data(), &bytes) !=
        NO_ERROR)
        return "127.0.0.1";
    for (const IP_ADAPTER_ADDRESSES* one = all.data(); one != nullptr; one = one->Next) {
        // Virtual machines' adapters have no gateway.
        if (one->OperStatus != IfOperStatusUp || one->FirstGatewayAddress == nullptr ||
            one->FirstUnicastAddress == nullptr)
            continue;
        const auto* address =
            reinterpret_cast<const sockaddr_in*>(one->FirstUnicastAddress->Address.lpSockaddr);
        return asio::ip::address_v4(ntohl(address->sin_addr.s_addr)).to_string();
    }
    return "127.0.0.1";
#else
    std::string found = "127.0.0.1";
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return found;
    for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
        if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET ||
            (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;
        const auto* address = reinterpret_cast<const sockaddr_in*>(one->ifa_addr);
        found = asio::ip::address_v4(ntohl(address->sin_addr.s_addr)).to_string();
        break;
    }
    freeifaddrs(all);
    return found;
#endif
}

}  // namespace talus
