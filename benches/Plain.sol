// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {Bn254, G1, R} from "./Bn254.sol";

/// The baseline of `gas.rs`: a lean check of an EigenLayer signature without any proof. It stores the
/// sum of all keys and one hash for each member, and takes off each member who did not sign.
contract Plain {
    struct Member {
        uint256 index;
        G1 key;
        uint256 weight;
    }

    G1 private allKeys;
    uint256 private totalWeight;
    mapping(uint256 index => bytes32) private hashes;

    function register(Member[] calldata members) external {
        G1 memory sum = allKeys;
        for (uint256 i = 0; i < members.length; ++i) {
            hashes[members[i].index] = keccak256(abi.encode(members[i]));
            totalWeight += members[i].weight;
            Bn254.addTo(sum, members[i].key);
        }
        allKeys = sum;
    }

    function verify(bytes32 message, G1 calldata signature, uint256[4] calldata keyG2, Member[] calldata absent)
        external
        view
        returns (uint256 signedWeight)
    {
        G1 memory key;
        signedWeight = totalWeight;
        for (uint256 i = 0; i < absent.length; ++i) {
            Member calldata member = absent[i];
            require(i == 0 || absent[i - 1].index < member.index);
            require(hashes[member.index] == keccak256(abi.encode(member)));
            signedWeight -= member.weight;
            Bn254.addTo(key, member.key);
        }
        key = Bn254.negate(key);
        Bn254.addTo(key, allKeys);

        uint256 challenge = uint256(keccak256(abi.encode(message, signature, key, keyG2))) % R;
        (G1 memory left, G1 memory right) = (signature, Bn254.mapToG1(message));
        Bn254.addMultiple(left, key, challenge);
        Bn254.addMultiple(right, Bn254.generator(), challenge);
        require(
            Bn254.pairingsCancel(
                bytes.concat(abi.encode(left), Bn254.G2_GENERATOR, abi.encode(Bn254.negate(right), keyG2))
            )
        );
    }
}
